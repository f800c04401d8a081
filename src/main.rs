fn main() -> std::process::ExitCode {
    cronx::cli::main()
}
