//! The `cronx` binary.

fn main() -> std::process::ExitCode {
    cronx::main()
}
