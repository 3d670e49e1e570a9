use std::fmt::Display;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use kernel::At;
use protocol::Action;

/// A moment in the order of events. Only comparisons mean anything.
pub type Tick = u64;

/// A moment later than all before it. No step.
#[inline]
pub fn tick() -> Tick {
    static TICKS: AtomicU64 = AtomicU64::new(1);
    kernel::alarm::beat();
    TICKS.fetch_add(1, Relaxed)
}

/// How many of the answer's calls have returned on real threads, in the scenario in progress.
pub static CALLS_RETURNED: AtomicU64 = AtomicU64::new(0);

/// A call that has begun.
#[derive(Debug)]
#[must_use = "end the span when the call returns"]
pub struct Span {
    pub began: Tick,
    name: &'static str,
    callback: bool,
}

/// The scenario is about to call the answer's method `name`. `detail` stands for the arguments.
///
/// Texts are formatted only for a trace, so pass `format_args!` or a plain value, not `format!`.
pub fn call(name: &'static str, detail: impl Display) -> Span {
    begin(name, &detail, false)
}

/// The answer has called the scenario's closure `name`.
pub fn callback(name: &'static str, detail: impl Display) -> Span {
    begin(name, &detail, true)
}

fn begin(name: &'static str, detail: &dyn Display, callback: bool) -> Span {
    if kernel::is_running() {
        event(&|| Action::Begin { name: name.into(), detail: detail.to_string(), callback });
        kernel::thread::enter_call(name);
    }
    Span { began: tick(), name, callback }
}

impl Span {
    /// The call has returned. `outcome` stands for its result, and is empty for `()`.
    pub fn end(self, outcome: impl Display) -> Tick {
        self.end_with(&outcome)
    }

    fn end_with(self, outcome: &dyn Display) -> Tick {
        if kernel::is_running() {
            let Self { name, callback, .. } = self;
            event(&|| Action::End { name: name.into(), outcome: outcome.to_string(), callback });
            kernel::thread::leave_call();
        } else if !self.callback {
            CALLS_RETURNED.fetch_add(1, Relaxed);
        }
        tick()
    }
}

#[inline]
fn event(action: &dyn Fn() -> Action) {
    let at = At::history();
    at.switch();
    kernel::progress();
    if kernel::is_recording() {
        at.record(action(), None);
    }
}

/// A remark in the trace. No step.
pub fn note(text: impl Display) {
    if kernel::is_running() && kernel::is_recording() {
        At::history().record(Action::Note(text.to_string()), None);
    }
}

/// Lets other threads run.
pub fn pause() {
    if kernel::is_running() { At::history().switch() } else { std::thread::yield_now() }
}
