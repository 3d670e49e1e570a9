//! Panics, for each model thread. `std` keeps one count for the real thread that they share.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, MutexGuard};

use protocol::{Action, Violation, symptom};

use crate::object::HISTORY;
use crate::record::portable;
use crate::world::{WORLD, World, with};
use crate::{alarm, is_running};

pub type Payload = Box<dyn Any + Send>;

/// The payload of a panic that a scenario raises on purpose.
#[derive(Debug)]
pub struct Injected;

#[derive(Default)]
pub(crate) struct Unwinding {
    active: bool,
    /// How many `catch_unwind`s the thread is inside.
    catchers: u32,
    /// The thread's latest panic, in case it is caught and then resumed.
    latest: Option<Box<Violation>>,
}

/// The latest panic on a real thread that was left to unwind.
static UNJUDGED: Mutex<Option<Violation>> = Mutex::new(None);

/// Turns panics into violations, with nothing printed.
///
/// Nothing tells whether a real thread is inside a `catch_unwind`. With `may_be_caught`, its panic
/// counts only once it reaches [`expect_none`] or leaves the others stuck.
pub fn install_hook(may_be_caught: bool) {
    panic::set_hook(Box::new(move |info| {
        let violation = violation_from(info);
        if crate::run::is_between_steps() {
            alarm::abandon(Violation { symptom: symptom::ENGINE_FAULT.into(), ..violation });
        }
        let unhandled = WORLD.with(|world| match world.try_borrow_mut().as_deref_mut() {
            // A second panic during unwinding would abort the process.
            Ok(Some(world)) if !world.threads[world.current].unwinding.active => {
                world.panicked(violation, info.payload_as_str().unwrap_or_default());
                None
            }
            Ok(Some(world)) => Some(world.violation.take().unwrap_or(violation)),
            Ok(None) if may_be_caught && violation.symptom != symptom::TODO => {
                *unjudged() = Some(violation);
                None
            }
            _ => Some(violation),
        });
        if let Some(violation) = unhandled {
            alarm::abandon(violation);
        }
    }));
}

pub fn unjudged() -> MutexGuard<'static, Option<Violation>> {
    UNJUDGED.lock().expect("nothing panics under this lock")
}

/// Runs a scenario's code on a real thread, and ends the process if a panic comes out of it.
pub fn expect_none(body: impl FnOnce()) {
    if panic::catch_unwind(AssertUnwindSafe(body)).is_err() {
        let latest = unjudged().take();
        alarm::abandon(latest.unwrap_or_else(|| Violation {
            symptom: symptom::PANIC.into(),
            message: "a thread panicked".into(),
            ..Violation::default()
        }));
    }
}

fn violation_from(info: &PanicHookInfo<'_>) -> Violation {
    let text = info.payload_as_str().unwrap_or("(no message)");
    let unfinished = text.starts_with("not yet implemented") || text.starts_with("not implemented");
    Violation {
        symptom: if unfinished { symptom::TODO } else { symptom::PANIC }.into(),
        message: format!("a thread panicked: {}", text.chars().take(300).collect::<String>()),
        site: info.location().map(portable),
        ..Violation::default()
    }
}

impl World {
    fn panicked(&mut self, mut violation: Violation, text: &str) {
        violation.message = violation.message.replacen("a thread", &self.name_of(self.current), 1);
        violation.threads = vec![self.current];
        self.record(HISTORY, None, Action::Panic { message: text.into(), injected: false }, None);
        if let Some(step) = self.trace.steps.last_mut() {
            step.site = violation.site.clone();
        }
        let unwinding = &mut self.me().unwinding;
        unwinding.active = true;
        if unwinding.catchers == 0 || violation.symptom == symptom::TODO {
            self.violate(violation);
        } else {
            unwinding.latest = Some(Box::new(violation));
        }
    }
}

/// `std::thread::panicking`.
#[inline]
pub fn is_unwinding() -> bool {
    with(|world| world.me().unwinding.active)
}

/// `std::panic::catch_unwind`.
pub fn catch(f: &mut dyn FnMut()) -> Result<(), Payload> {
    if !is_running() {
        return panic::catch_unwind(AssertUnwindSafe(f));
    }
    let was_active = with(|world| {
        world.me().unwinding.catchers += 1;
        std::mem::take(&mut world.me().unwinding.active)
    });
    let result = panic::catch_unwind(AssertUnwindSafe(f));
    with(|world| {
        world.me().unwinding.catchers -= 1;
        world.me().unwinding.active = was_active;
    });
    result
}

/// `std::panic::resume_unwind`.
pub fn resume(payload: Payload) -> ! {
    if is_running() {
        with(|world| world.me().unwinding.active = true);
    }
    panic::resume_unwind(payload)
}

/// Runs a whole thread. It may die of a scenario's panic, but of no other.
pub(crate) fn contain(body: impl FnOnce()) -> Option<Payload> {
    let payload = panic::catch_unwind(AssertUnwindSafe(body)).err()?;
    with(|world| {
        world.me().unwinding.active = false;
        match world.me().unwinding.latest.take() {
            _ if payload.is::<Injected>() => {}
            Some(violation) => world.violate(*violation),
            None => world.blame(world.current, symptom::PANIC, "panicked"),
        }
    });
    Some(payload)
}
