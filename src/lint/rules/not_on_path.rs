use crate::finding::{Finding, Fix, Harm, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule};
use crate::text::Edit;

pub(crate) static RULE: Rule = Rule {
    name: "not-on-path",
    severity: Severity::Warning,
    summary: "A system command that is not on the job's `PATH`",
    explanation: "Debian's cron gives jobs the `PATH` `/usr/bin:/bin`, so a program in `/usr/sbin` is not found by its bare name, even for root. The rule keeps quiet if the crontab or the command sets `PATH`, or reads a profile first.",
    example: "echo '0 4 * * * service nginx reload' | cronx check -",
    checks: &[Check::Command(check)],
};

/// Programs that Debian has only in `/usr/sbin`.
const PROGRAMS: &str = "a2ensite apache2ctl apachectl blkid chroot ethtool fdisk fsck fstrim halt hdparm hwclock \
                        ifconfig ifdown ifup invoke-rc.d ip6tables ipset iptables iptables-restore iptables-save \
                        ldconfig logrotate lvcreate lvremove mdadm modprobe nft nginx ntpdate postfix postqueue \
                        postsuper poweroff reboot route runuser sendmail service shutdown smartctl swapoff swapon \
                        sysctl tmpreaper ufw update-ca-certificates useradd userdel usermod";

fn check(&CommandSubject { crontab, job, command }: &CommandSubject, findings: &mut Findings) {
    let script = &command.script;
    if crontab.daemon.has_sbin_on_path || job.has_own_path {
        return;
    }
    let before_profile =
        script.commands.iter().take_while(|simple| ![".", "source"].contains(&script.name(simple)));
    for &program in before_profile.filter_map(|simple| script.program_and_arguments(simple).first())
    {
        let name = script.at(program);
        if !name.contains('/')
            && PROGRAMS.split(' ').any(|known| known == name)
            && !script.text.contains("PATH=")
        {
            let place = command.in_file(program);
            let message = format!(
                "`{name}` is in /usr/sbin, which is not on the `PATH` that Debian's cron gives to jobs"
            );
            let finding = Finding::warning(place, message)
                .help(format!("write `/usr/sbin/{name}`, or set `PATH` above"))
                .harm(Harm::BreaksCommand);
            findings.push(finding.fix(Fix::guess([Edit::new(place, format!("/usr/sbin/{name}"))])));
        }
    }
}
