//! Where each platform keeps its schedules. The first row that fits a place is the one that counts.

use super::fields::{ANSIBLE, AUTO_SCALING, CDK, CELERY_FIELDS, LAUNCHD, PUPPET, SALT};
use super::site::Reading::{Fields, Ignored, Known, Near, Rate, Unread};
use super::site::Site;
use super::site::ZoneSource::{self, BesideOr, OfApp, OfAppOrMachine, OfJob};
use super::{azure, cdk, nestjs, patches, zones};
use crate::dialect::{
    AIRFLOW, AZURE, CELERY, CLOUDFLARE, CRON_PARSER, FUGIT, JENKINS, KUBERNETES, NODE_CRON,
    NPM_CRON, QUARTZ, SPRING, SYSTEMD, VERCEL, VIXIE,
};
use crate::source::document::INTERVAL;
use crate::source::formats::{Node, Trail};
use crate::source::shape::is_schedule;

const YAML: &[&str] = &["*.yml", "*.yaml"];
const PYTHON: &[&str] = &["*.py"];
const RUBY: &[&str] = &["*.rb"];
const JVM: &[&str] = &["*.java", "*.kt", "*.scala", "*.groovy"];
const NODE: &[&str] = &["*.js", "*.mjs", "*.cjs", "*.ts", "*.mts", "*.cts"];
const PATCHES: &[&str] = &["*.yml", "*.yaml", "*.json", "patch"];
const TERRAFORM: &[&str] = &["*.tf", "*.tofu"];
const PUPPET_CODE: &[&str] = &["*.pp"];
const UNIT_SETTINGS: &[&str] = &["*.yml", "*.yaml", "*.sls", "*.nix", "*.pp"];
const NOMAD: &[&str] = &["*.nomad", "*.hcl"];
const SIDEKIQ: &[&str] = &["schedule.yml", "schedules.yml", "sidekiq*.yml", "*cron.yml"];
const SIDEKIQ_CLUES: &[&str] = &["class:", "queue:", "Job", "Worker", ":schedule:"];

const BESIDE_OR_UTC: ZoneSource = BesideOr("UTC");

const OWN_DIALECT: &str = "its scheduler has a dialect that cronx does not model";

fn has_five_fields(text: &str) -> bool {
    text.split_whitespace().count() == 5
}

fn is_in_periodic_folder(trail: &Trail, _: &str) -> bool {
    let folder = trail
        .member
        .value
        .text()
        .and_then(|path| path.strip_prefix("/etc/cron.")?.split('/').next());
    matches!(folder, Some("hourly" | "daily" | "weekly" | "monthly"))
}

fn setting_named<'n>(trail: &Trail<'_, 'n>) -> &'n str {
    trail.sibling("start").and_then(Node::text).unwrap_or_default()
}

fn is_call_of_scheduler(trail: &Trail, _: &str) -> bool {
    let owner = trail.member.key.rsplit('.').nth(1).unwrap_or_default().to_ascii_lowercase();
    trail.member.is_call() && owner.starts_with("schedule") && !owner.starts_with("scheduled")
}

#[rustfmt::skip]
pub(crate) static SITES: &[Site] = &[
    // Renovate's values are windows in which it may work.
    Site::new(&["schedule", "automergeSchedule"], Ignored).files(&["*renovate.json", "renovate*", ".renovaterc*"]),
    Site::new(&["schedule", "automergeSchedule"], Ignored).clues(&["renovatebot", "\"renovate\":", "\"packageRules\"", "packageRules:"]).files(&["*.json", "*.json5"]),
    // So are Argo CD's, for its syncs.
    Site::new(&["syncWindows.schedule"], Ignored),

    // Hosted services.
    Site::new(&["crons.schedule"], Known(&VERCEL)).files(&["vercel*"]).must_parse(),
    Site::new(&["triggers.crons"], Known(&CLOUDFLARE)).files(&["wrangler*"]).must_parse(),
    Site::new(&["schedules", "schedules.cron"], Known(&CLOUDFLARE)).within("cloudflare_worker").must_parse(),
    Site::new(&["bindings.schedule"], Known(&AZURE)).within("timerTrigger").off(azure::has_disabled_key).must_parse(),
    Site::new(&["TimerTrigger.0", "TimerTrigger.schedule", "timer_trigger.schedule"], Known(&AZURE)).off(azure::has_disable_attribute),
    Site::new(&["timer.1.schedule", "schedule.schedule"], Known(&AZURE)).clues(&["@azure/functions", "azure.functions"]),
    Site::new(&["^.schedules.cron"], Known(&AZURE)).files(YAML).clues(&["branches", "displayName", "vmImage", "always:"]).must_parse(),
    Site::new(&["schedule"], Near(&VIXIE)).within("google_cloud_scheduler_job").zone(BESIDE_OR_UTC).must_parse(),
    Site::new(&["onSchedule.0", "onSchedule.0.schedule"], Near(&VIXIE)).files(NODE).clues(&["firebase-functions"]),
    Site::new(&["pubsub.schedule.0"], Near(&VIXIE)).files(NODE).clues(&["firebase-functions"]).zone(BesideOr("America/Los_Angeles")),
    Site::new(&["triggers.schedule.cron"], Near(&VIXIE)).files(YAML).within("workflows").zone(BESIDE_OR_UTC),
    Site::new(&["schedule.cronjob"], Known(&FUGIT)).files(&["dependabot.y*"]).must_parse(),
    Site::new(&["triggers.timed", "pollscm.cron"], Known(&JENKINS)).files(YAML).clues(&["- job"]),
    Site::new(&["frequency"], Unread(INTERVAL)).files(TERRAFORM).within("azurerm_").beside("interval"),
    Site::new(&["create_rule"], Unread(INTERVAL)).files(TERRAFORM).within("aws_dlm_"),
    Site::new(&["schedule"], Unread(INTERVAL)).files(TERRAFORM).within("google_storage_transfer_job"),
    Site::new(&["cron.schedule"], Unread(OWN_DIALECT)).files(&["cron.y*"]).beside("url"),
    Site::new(&["quartz_cron_expression"], Known(&QUARTZ)),
    Site::new(&["Schedule.cron", "Schedule.Cron"], Fields(&AUTO_SCALING)).clues(&["Schedule.cron(", "Schedule.Cron("]).when(cdk::is_for_auto_scaling).zone(BESIDE_OR_UTC),
    Site::new(&["Schedule.cron", "ScheduleExpression.cron", "Schedule.Cron"], Fields(&CDK)).clues(&["Schedule.cron(", "Expression.cron(", "Schedule.Cron("]),
    Site::new(&["Schedule.rate", "ScheduleExpression.rate", "Schedule.Rate"], Rate).clues(&["Schedule.rate(", "Expression.rate(", "Schedule.Rate("]),

    // Kubernetes' custom resources.
    Site::new(&["spec.schedule", "spec.schedules"], Known(&KUBERNETES)).within("CronWorkflow").must_parse(),
    Site::new(&["spec.schedule"], Known(&KUBERNETES)).within("Schedule").clues(&["velero.io"]).must_parse(),
    Site::new(&["triggers.metadata.start", "triggers.metadata.end"], Known(&KUBERNETES)).within("cron").clues(&["keda"]).must_parse(),
    // Kustomize's patches.
    Site::new(&["value"], Known(&KUBERNETES)).beside("op").when(patches::sets_cron_jobs_schedule).files(PATCHES).clues(&["/spec/schedule"]).zone(OfJob(patches::zone)),
    Site::new(&["value"], Near(&KUBERNETES)).beside("op").when(patches::sets_schedule).files(PATCHES).clues(&["/schedule"]).zone(OfJob(patches::zone)),
    Site::new(&["^.spec.schedule"], Known(&KUBERNETES)).within("CronJob").files(&["patch"]).zone(OfJob(patches::merged_zone)),
    // CloudNativePG reads five fields with seconds first.
    Site::new(&["spec.schedule"], Unread(OWN_DIALECT)).within("ScheduledBackup").only(has_five_fields),
    Site::new(&["spec.schedule"], Near(&SPRING)).within("ScheduledBackup").zone(BESIDE_OR_UTC).must_parse(),
    // Nomad's sixth field is the year.
    Site::new(&["periodic.cron", "periodic.crons"], Near(&VIXIE)).files(NOMAD).only(has_five_fields).zone(BESIDE_OR_UTC),
    Site::new(&["periodic.cron"], Unread(OWN_DIALECT)).files(NOMAD),

    // Python.
    Site::new(&["DAG.schedule", "dag.schedule", "DAG.timetable", "schedule_interval"], Known(&AIRFLOW)).files(PYTHON).clues(&["airflow"]).zone(OfJob(zones::of_dag)),
    Site::new(&["crontab.from_string.0"], Known(&CELERY)).files(PYTHON).clues(&["celery"]).zone(OfApp(zones::of_celery_app)),
    Site::new(&["crontab"], Fields(&CELERY_FIELDS)).files(PYTHON).clues(&["celery", "CELERY"]).zone(OfApp(zones::of_celery_app)),
    Site::new(&["schedule"], Unread(INTERVAL)).files(PYTHON).beside("task"),
    Site::new(&["add_periodic_task", "periodic_task"], Unread(INTERVAL)).files(PYTHON),
    Site::new(&["add_job", "scheduled_job", "from_crontab"], Unread(OWN_DIALECT)).files(PYTHON).clues(&["apscheduler", "scheduler.add_job("]),
    Site::new(&["new"], Unread(OWN_DIALECT)).files(PYTHON).clues(&["from crontab import"]).when(|trail, _| trail.member.value.get("command").is_some()),
    Site::new(&["schedule.every"], Unread(OWN_DIALECT)).files(PYTHON).clues(&["import schedule"]),
    Site::new(&["cron"], Unread(OWN_DIALECT)).files(PYTHON).clues(&["from arq"]).when(|trail, _| trail.member.is_call()),
    // APScheduler's weekdays begin with Monday as 0.
    Site::new(&["from_crontab.0"], Ignored).files(PYTHON).only(|text| !text.ends_with(" *")),

    // Node.
    Site { constant: nestjs::expression_of, ..Site::new(&["Cron.0"], Known(&NPM_CRON)).files(NODE).clues(&["@nestjs/schedule"]) },
    Site::new(&["Interval"], Unread(INTERVAL)).files(NODE).clues(&["@nestjs/schedule"]),
    Site::new(&["CronJob.0", "cronTime"], Known(&NPM_CRON)).files(NODE).clues(&["'cron'", "\"cron\""]),
    Site::new(&["schedule.0"], Known(&NODE_CRON)).files(NODE).clues(&["node-cron"]),
    Site::new(&["scheduleJob.0", "scheduleJob.0.rule"], Known(&CRON_PARSER)).files(NODE).only(is_schedule),
    Site::new(&["repeat.pattern", "repeat.cron", "upsertJobScheduler.1.pattern"], Known(&CRON_PARSER)).files(NODE).clues(&["repeat:", "upsertJobScheduler"]),
    Site::new(&["repeat.every", "upsertJobScheduler.1.every"], Unread(INTERVAL)).files(NODE).clues(&["repeat:", "upsertJobScheduler"]),
    Site::new(&["schedule.1"], Known(&CRON_PARSER)).files(NODE).clues(&["pg-boss"]).zone(BESIDE_OR_UTC),

    // Ruby.
    Site::new(&["cron"], Known(&FUGIT)).files(SIDEKIQ).clues(SIDEKIQ_CLUES),
    Site::new(&["interval"], Unread(INTERVAL)).files(SIDEKIQ).clues(SIDEKIQ_CLUES),
    Site::new(&["every"], Unread(INTERVAL)).files(SIDEKIQ),
    Site::new(&["schedule"], Known(&FUGIT)).files(&["recurring.yml"]).must_parse(),
    Site::new(&["cron"], Known(&FUGIT)).files(RUBY).clues(&["good_job", "Sidekiq::Cron"]).beside("class"),
    Site::new(&["every"], Unread("it is in whenever's own language")).files(&["schedule.rb"]),

    // The JVM and .NET. Quarkus can be set to take five fields.
    Site::new(&["Scheduled.cron"], Near(&VIXIE)).files(JVM).clues(&["io.quarkus", "io.micronaut"]).only(|text| has_five_fields(text) && is_schedule(text)),
    Site::new(&["Scheduled.cron"], Known(&QUARTZ)).files(JVM).clues(&["io.quarkus.scheduler"]),
    Site::new(&["Scheduled.cron"], Near(&SPRING)).files(JVM).clues(&["io.micronaut.scheduling"]),
    Site::new(&["Scheduled.every", "Scheduled.fixedRate", "Scheduled.fixedRateString", "Scheduled.fixedDelay", "Scheduled.fixedDelayString"], Unread(INTERVAL)).files(JVM),
    Site::new(&["cronSchedule.0", "WithCronSchedule.0"], Known(&QUARTZ)),
    Site::new(&["simpleSchedule", "WithSimpleSchedule"], Unread(INTERVAL)).clues(&["org.quartz", "Quartz"]),
    Site::new(&["cron-expression"], Known(&QUARTZ)).files(&["*.xml"]),
    Site::new(&["property.value"], Known(&QUARTZ)).files(&["*.xml"]).clues(&["CronTrigger"]).only(is_schedule),
    Site::new(&["scheduled.cron"], Known(&SPRING)).files(&["*.xml"]),
    Site::new(&["RecurringJob.AddOrUpdate"], Unread(OWN_DIALECT)).files(&["*.cs"]),

    // Go, Rust and PHP.
    Site::new(&["Job.new.0", "Job.new_async.0"], Near(&SPRING)).files(&["*.rs"]).clues(&["tokio_cron_scheduler"]).zone(BESIDE_OR_UTC),
    Site::new(&["AddFunc.0", "AddJob.0"], Near(&KUBERNETES)).files(&["*.go"]).clues(&["/cron"]).zone(OfAppOrMachine(zones::of_go_scheduler)),
    Site::new(&["command", "job", "call", "exec"], Unread("it is in Laravel's own language")).files(&["*.php"]).clues(&["chedule->", "chedule::", "cheduler->", "cheduleInstance->"]).when(is_call_of_scheduler),

    // Configuration management.
    Site::new(&["cron"], Fields(&ANSIBLE)).files(YAML).clues(&["job:", "job="]),
    Site::new(&["lineinfile", "blockinfile"], Ignored).files(YAML).when(|trail, _| trail.member.value.text_at(&["state"]) == Some("absent")),
    Site::new(&["module_defaults"], Ignored).files(YAML),
    Site::new(&["dest"], Unread("the machine decides when that folder's scripts run")).files(YAML).clues(&["/etc/cron."]).when(is_in_periodic_folder),
    Site::new(&["cron", "cron.job"], Fields(&PUPPET)).files(PUPPET_CODE),
    // Defaults for resources start nothing.
    Site::new(&["Cron"], Ignored).files(PUPPET_CODE),
    Site::new(&["cron.hourly", "cron.daily", "cron.weekly", "cron.monthly"], Unread("it is in a Puppet module's own language")).files(PUPPET_CODE),
    Site::new(&["cron.absent"], Ignored).files(&["*.sls"]),
    Site::new(&["cron.present"], Fields(&SALT)).files(&["*.sls"]),
    Site::new(&["on_calendar.0"], Known(&SYSTEMD)).files(RUBY),
    Site::new(&["on_unit_active_sec", "on_unit_inactive_sec"], Unread(INTERVAL)).files(RUBY),
    Site::new(&["cron", "cron_d"], Unread("it is in Chef's own language")).files(RUBY).clues(&["  minute ", "  hour ", "  predefined_value "]),
    Site::new(&["startAt", "dates"], Known(&SYSTEMD)).files(&["*.nix"]),
    Site::new(&["StartCalendarInterval"], Fields(&LAUNCHD)).files(&["*.nix"]),
    Site::new(&["StartInterval"], Unread(INTERVAL)).files(&["*.nix"]),
    Site::new(&["OnCalendar", "on_calendar"], Known(&SYSTEMD)).files(UNIT_SETTINGS),
    Site::new(&["OnUnitActiveSec", "OnUnitInactiveSec", "on_unit_active_sec", "on_unit_inactive_sec"], Unread(INTERVAL)).files(UNIT_SETTINGS),
    // Wikimedia's module for Puppet names the setting beside its value.
    Site::new(&["interval"], Known(&SYSTEMD)).files(PUPPET_CODE).beside("start").when(|trail, _| setting_named(trail) == "OnCalendar"),
    Site::new(&["interval"], Unread(INTERVAL)).files(PUPPET_CODE).beside("start").when(|trail, _| setting_named(trail).starts_with("OnUnit")),
];
