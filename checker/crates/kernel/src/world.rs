//! The state of the run in progress.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::time::Duration;

use protocol::{Action, Schedule, Trace, Violation, symptom};

use crate::choice::Chooser;
use crate::object::{At, ObjectState};
use crate::thread::{self, Body, ThreadState};
use crate::visibility::Marks;
use crate::{DIRECTOR, Settings, limits};

pub(crate) struct World {
    pub settings: Settings,
    pub chooser: Box<dyn Chooser>,
    /// Tells this run's objects from any that an earlier run left behind.
    pub epoch: u32,
    pub threads: Vec<ThreadState>,
    pub objects: Vec<ObjectState>,
    /// Threads that were spawned during this step.
    pub newborn: Vec<Body>,
    pub current: usize,
    pub now: Duration,
    pub marks_made: u32,
    pub fenced: Marks,
    pub steps: u64,
    /// The steps and the threads beyond which the run ends unjudged.
    pub allowance: (u64, usize),
    pub quiet_steps: u64,
    pub quiet_timers: u32,
    pub printed: usize,
    /// The step in progress began with a forced switch that is not yet in the trace.
    pub forced: bool,
    pub schedule: Schedule,
    pub trace: Trace,
    pub violation: Option<Violation>,
}

thread_local! {
    /// With a destructor, each use would first check that it has been registered.
    pub(crate) static WORLD: ManuallyDrop<RefCell<Option<Box<World>>>> =
        const { ManuallyDrop::new(RefCell::new(None)) };
}

/// `f` must not run the answer's code or switch threads.
#[inline(always)]
pub(crate) fn with<R>(f: impl FnOnce(&mut World) -> R) -> R {
    WORLD.with(|world| f(world.borrow_mut().as_mut().expect("a model run is in progress")))
}

impl World {
    #[inline]
    pub fn me(&mut self) -> &mut ThreadState {
        &mut self.threads[self.current]
    }

    /// The first violation ends the run.
    pub fn violate(&mut self, violation: Violation) {
        self.violation.get_or_insert(violation);
    }

    /// A violation that the kernel itself sees. `deed` completes a sentence about the thread.
    pub fn blame(&mut self, thread: usize, symptom: &str, deed: &str) {
        let state = &self.threads[thread];
        let place = state.calls.last().map(|call| format!(", in `{call}`,")).unwrap_or_default();
        let violation = Violation {
            symptom: symptom.into(),
            message: format!("{}{place} {deed}", self.name_of(thread)),
            suspect: None,
            threads: vec![thread],
            site: state.site.map(crate::record::portable),
        };
        self.violate(violation);
    }

    pub fn name_of(&self, thread: usize) -> String {
        let unnamed = |state: &&ThreadState| state.name.is_none();
        let number = || self.threads[..=thread].iter().filter(unnamed).count();
        self.threads[thread]
            .name
            .as_deref()
            .map_or_else(|| format!("worker {}", number()), Into::into)
    }

    pub fn is_over(&self) -> bool {
        let (steps, threads) = self.allowance;
        let excused = self.steps > steps || self.threads.len() > threads;
        self.violation.is_some() || self.threads[DIRECTOR].is_finished() || excused
    }
}

/// Whether this is a model thread, and not a real one of the stress engine.
#[inline]
pub fn is_running() -> bool {
    WORLD.with(|world| world.try_borrow().map_or(true, |world| world.is_some()))
}

/// Only the last run of a failing schedule is recorded, so the others need not format anything.
#[inline]
pub fn is_recording() -> bool {
    with(|world| world.settings.record)
}

#[inline]
pub fn is_fine_grained() -> bool {
    with(|world| world.settings.fine_grained)
}

/// Ends the run. No thread takes another step, and nothing is unwound.
pub fn fail(violation: Violation) -> ! {
    with(|world| world.violate(violation));
    thread::halt()
}

/// Ends the run, with no violation, once it has more steps or threads than these. It is for an
/// input so large that a correct design might otherwise run into the model's own limits.
pub fn excuse_beyond(steps: u64, threads: usize) {
    assert!(steps < limits::QUIET_STEPS && threads < limits::THREADS, "a limit would come first");
    with(|world| world.allowance = (steps, threads));
}

/// Sets the trace's `setting`.
pub fn describe(setting: String) {
    with(|world| world.trace.setting = setting);
}

/// A call began or returned, so the threads are not merely spinning.
#[inline]
pub fn progress() {
    with(|world| {
        world.quiet_steps = 0;
        world.quiet_timers = 0;
        world.me().spin = Default::default();
    });
}

/// Keeps what the answer prints for the trace.
#[track_caller]
pub fn print(text: String) {
    let at = At::history();
    let (echo, too_much) = with(|world| {
        // Each print costs at least a line, so that empty ones cannot go on for ever either.
        world.printed += text.len().max(16);
        (world.settings.echo, world.printed > limits::PRINTED_BYTES)
    });
    if too_much {
        at.misbehave(symptom::ENDLESS_OUTPUT, "prints without end");
    }
    if echo {
        print!("{text}");
    }
    at.record(Action::Print(text), None);
}
