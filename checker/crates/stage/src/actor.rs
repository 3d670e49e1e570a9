use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use kernel::{At, panics};
use protocol::Action;

/// State that a scenario's threads share. Using it is no step, and orders nothing in the model.
#[derive(Debug, Default)]
pub struct Shared<T>(Arc<Mutex<T>>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    /// `f` may fail the run, but must not switch threads or call the answer.
    pub fn with<R>(&self, f: impl FnOnce(&mut T) -> R) -> R {
        f(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

enum Handle {
    Model(usize),
    Real(JoinHandle<()>),
}

/// A thread of the scenario's.
pub struct Actor<T = ()> {
    handle: Handle,
    result: Shared<Option<T>>,
}

/// Starts a thread with a role, such as "customer B". The caller goes on without a switch.
pub fn actor<T: Send + 'static>(
    role: impl Into<Cow<'static, str>>,
    act: impl FnOnce() -> T + Send + 'static,
) -> Actor<T> {
    let result = Shared::new(None);
    let slot = result.clone();
    let body = Box::new(move || {
        let value = act();
        slot.with(|slot| *slot = Some(value));
    });
    Actor { handle: start(role.into(), body), result }
}

fn start(role: Cow<'static, str>, body: Box<dyn FnOnce() + Send>) -> Handle {
    if kernel::is_running() {
        Handle::Model(kernel::thread::spawn_actor(role, body))
    } else {
        Handle::Real(thread::spawn(|| panics::expect_none(body)))
    }
}

impl<T> Actor<T> {
    /// Its index in the trace, for [`Breach::by`](crate::Breach::by). Real threads are all 0.
    pub fn thread(&self) -> usize {
        match self.handle {
            Handle::Model(thread) => thread,
            Handle::Real(_) => kernel::DIRECTOR,
        }
    }

    /// Whether its closure has returned. Ask after [`rest`](crate::rest) or [`settle`](crate::settle).
    pub fn is_done(&self) -> bool {
        self.result.with(|result| result.is_some())
    }

    /// Waits for its result, letting time pass. If it never comes, the run fails as `stuck`.
    pub fn join(self) -> T {
        let thread = self.thread();
        match self.handle {
            Handle::Model(_) if self.is_done() => {}
            Handle::Model(thread) => _ = kernel::thread::join(thread),
            Handle::Real(handle) => _ = handle.join(),
        }
        self.result.with(Option::take).unwrap_or_else(|| {
            let message = format!("a panic in a closure spread to {}", name(thread));
            crate::breach(crate::symptom::PANIC, message).by([thread]).fail()
        })
    }
}

/// The calling thread's index in the trace, be it an actor or the answer's. Real threads are all 0.
pub fn current_thread() -> usize {
    if kernel::is_running() { kernel::thread::current() } else { kernel::DIRECTOR }
}

/// What the report calls a thread.
pub fn name(thread: usize) -> String {
    if kernel::is_running() { kernel::thread::name(thread) } else { "a thread".into() }
}

/// The threads that the answer has spawned and that have not ended. Model only.
pub fn unfinished_workers() -> Vec<usize> {
    kernel::thread::unfinished_workers()
}

/// For a closure that the answer calls. A thread may die of this panic, and of no other. Model only.
pub fn panic_on_purpose() -> ! {
    At::history().record(Action::Panic { message: "on purpose".into(), injected: true }, None);
    panics::resume(Box::new(panics::Injected))
}

/// `None` if `f` panics, on purpose or not.
pub fn catch_panic<T>(f: impl FnOnce() -> T) -> Option<T> {
    let (mut f, mut value) = (Some(f), None);
    _ = panics::catch(&mut || value = f.take().map(|f| f()));
    value
}
