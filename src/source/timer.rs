//! What a systemd timer sets beside its triggers.

use crate::schedule::Duration;
use crate::text::Span;

#[derive(Default)]
pub(crate) struct Timer {
    /// Whether the file only amends a timer that is defined elsewhere.
    pub is_drop_in: bool,
    /// Whether an empty trigger has wiped those before it.
    pub has_reset: bool,
    pub has_calendar: bool,
    /// Whether a trigger counts from the service's last run.
    pub has_interval: bool,
    /// Whether its service is also started by another unit beside it, or at boot.
    pub is_service_wanted: bool,
    /// Where `Persistent=` is true.
    pub persistent: Option<Span>,
    pub given_accuracy: Option<Duration>,
    pub random_delay: Option<Duration>,
    pub random_offset: Option<Duration>,
    /// Where it depends on its own service, and so starts it.
    pub starts_service: Option<Span>,
    /// Whether the service beside it has `RemainAfterExit=yes`.
    pub does_service_remain: bool,
}

impl Timer {
    pub(crate) const USUAL_ACCURACY: Duration = Duration::MINUTE;

    pub(crate) fn accuracy(&self) -> Duration {
        self.given_accuracy.unwrap_or(Self::USUAL_ACCURACY)
    }

    /// How long after its time a run may start.
    pub(crate) fn lateness(&self) -> Duration {
        self.random_delay.unwrap_or_default()
            + self.random_offset.unwrap_or_default()
            + self.accuracy()
    }
}
