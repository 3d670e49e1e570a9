//! Model threads.

use std::any::Any;
use std::borrow::Cow;
use std::cell::Cell;
use std::panic::Location;
use std::time::Duration;
use std::{mem, ptr};

use corosensei::Yielder;
use protocol::{Action, ObjectKind, Op, Wake, symptom};

use crate::clock::Timer;
use crate::object::HISTORY;
use crate::panics::{self, Payload, Unwinding};
use crate::spin::Spin;
use crate::visibility::Marks;
use crate::world::{World, with};
use crate::{At, ObjectId, Site, Sleep, limits};

pub type Body = Box<dyn FnOnce()>;

/// Room for the frames between one switch point and the next.
const STACK_MARGIN: usize = 64 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Runnable,
    /// Spinning, and passed over until another thread has done something new.
    Aside,
    Blocked(ObjectId),
    Finished,
}

pub(crate) struct ThreadState {
    pub name: Option<Cow<'static, str>>,
    pub spawned_by_answer: bool,
    /// What joining, parking and unparking it go through.
    pub object: ObjectId,
    pub status: Status,
    /// The object that its next step is about.
    pub pending: ObjectId,
    pub site: Option<Site>,
    /// The scenario's calls that it is inside.
    pub calls: Vec<&'static str>,
    pub timer: Option<Timer>,
    pub may_wake_spuriously: bool,
    pub woken_by: Wake,
    /// Set while the director waits for rest: the longest timer that it waits out.
    pub resting: Option<Duration>,
    pub spin: Spin,
    /// Its latest step, if that began a sleep and was left out of the trace.
    pub unrecorded_sleep: Option<Box<protocol::Step>>,
    pub choices_met: u32,
    pub seen: Marks,
    pub seen_after_fence: Marks,
    pub seen_at_fence: Marks,
    pub unwinding: Unwinding,
    /// The lowest address of its stack.
    pub stack_limit: usize,
    /// What runs when its step ends.
    pub at_step_end: Vec<Body>,
    unparked: bool,
    died_of: Option<Payload>,
    locals: Vec<(usize, Box<dyn Any>)>,
}

impl ThreadState {
    pub fn is_finished(&self) -> bool {
        self.status == Status::Finished
    }

    pub fn wake(&mut self, why: Wake) {
        self.status = Status::Runnable;
        self.woken_by = why;
        self.timer = None;
        self.may_wake_spuriously = false;
    }

    pub fn is_near_stack_end(&self) -> bool {
        let here = 0_u8;
        ptr::from_ref(&here).addr() < self.stack_limit + STACK_MARGIN
    }
}

impl World {
    pub fn add_thread(
        &mut self,
        name: Option<Cow<'static, str>>,
        by_answer: bool,
        body: Body,
    ) -> usize {
        let object = self.add_object(ObjectKind::Thread, None);
        let seen = self.threads.get(self.current).map_or(0, |parent| parent.seen);
        self.newborn.push(body);
        self.threads.push(ThreadState {
            name,
            spawned_by_answer: by_answer,
            object,
            status: Status::Runnable,
            pending: HISTORY,
            site: None,
            calls: Vec::new(),
            timer: None,
            may_wake_spuriously: false,
            woken_by: Wake::Signalled,
            resting: None,
            spin: Spin::default(),
            unrecorded_sleep: None,
            choices_met: 0,
            seen,
            seen_after_fence: 0,
            seen_at_fence: 0,
            unwinding: Unwinding::default(),
            stack_limit: 0,
            at_step_end: Vec::new(),
            unparked: false,
            died_of: None,
            locals: Vec::new(),
        });
        self.threads.len() - 1
    }
}

thread_local! {
    static YIELDER: Cell<*const Yielder<(), ()>> = const { Cell::new(ptr::null()) };
}

/// Hands control back to the engine.
#[inline(always)]
pub(crate) fn suspend() {
    if with(|world| !world.me().at_step_end.is_empty()) {
        end_step();
    }
    let yielder = YIELDER.get();
    // SAFETY: each coroutine sets `YIELDER` to its own whenever it starts or resumes.
    unsafe { &*yielder }.suspend(());
    YIELDER.set(yielder);
}

#[cold]
fn end_step() {
    with(|world| mem::take(&mut world.me().at_step_end)).into_iter().for_each(|action| action());
}

/// For a thread whose run is over.
pub(crate) fn halt() -> ! {
    loop {
        suspend();
    }
}

/// The whole life of a thread.
pub(crate) fn live(yielder: &Yielder<(), ()>, body: Body) {
    YIELDER.set(yielder);
    let died_of = panics::contain(body);
    panics::contain(|| {
        while let Some(local) = with(|world| world.me().locals.pop()) {
            drop(local);
        }
    });
    let at = at(current());
    if crate::is_fine_grained() {
        at.switch();
    }
    at.synchronise();
    with(|world| {
        world.record(at.object, None, Action::Exit, None);
        world.me().status = Status::Finished;
        world.me().died_of = died_of;
        world.wake_all(at.object);
    });
}

#[track_caller]
fn at(thread: usize) -> At {
    At { object: with(|world| world.threads[thread].object), site: Location::caller() }
}

#[inline]
pub fn current() -> usize {
    with(|world| world.current)
}

/// Starts a thread of the scenario's.
pub fn spawn_actor(role: Cow<'static, str>, body: Body) -> usize {
    with(|world| world.add_thread(Some(role), false, body))
}

/// Starts a thread of the answer's.
#[track_caller]
pub fn spawn(name: Option<String>, body: Body) -> usize {
    let here = At::history();
    if with(|world| world.is_over()) {
        halt();
    }
    if with(|world| world.threads.len()) >= limits::THREADS {
        here.misbehave(symptom::TOO_MANY_THREADS, "spawns threads without end");
    }
    let body = Box::new(move || {
        here.linger();
        body();
    });
    let thread = with(|world| world.add_thread(name.map(Cow::Owned), true, body));
    at(thread).record(Action::Did(Op::Spawn), None);
    here.linger();
    thread
}

/// Waits for the thread to end. Gives the payload if it panicked, the first time only.
#[track_caller]
pub fn join(thread: usize) -> Option<Payload> {
    join_at(thread, Location::caller())
}

pub fn join_at(thread: usize, site: Site) -> Option<Payload> {
    let at = At { site, ..at(thread) };
    at.wait_until(Op::Join, &mut || has_finished(thread));
    at.conclude(Action::Did(Op::Join), None);
    with(|world| world.threads[thread].died_of.take())
}

/// Without a step.
pub fn has_finished(thread: usize) -> bool {
    with(|world| world.threads[thread].is_finished())
}

/// `JoinHandle::is_finished`.
#[track_caller]
pub fn poll_finished(thread: usize) -> bool {
    let at = at(thread);
    at.switch();
    at.conclude(Action::Did(Op::Load), Some(protocol::Value::Flag(has_finished(thread))));
    has_finished(thread)
}

/// The answer's threads that have not ended.
pub fn unfinished_workers() -> Vec<usize> {
    with(|world| {
        let unfinished = |thread: &ThreadState| thread.spawned_by_answer && !thread.is_finished();
        (0..world.threads.len()).filter(|&index| unfinished(&world.threads[index])).collect()
    })
}

/// What the trace calls the thread.
pub fn name(thread: usize) -> String {
    with(|world| world.name_of(thread))
}

/// The name that the answer gave to its thread.
pub fn given_name(thread: usize) -> Option<String> {
    with(|world| {
        let thread = &world.threads[thread];
        thread.name.as_deref().filter(|_| thread.spawned_by_answer).map(Into::into)
    })
}

#[inline]
pub fn enter_call(name: &'static str) {
    with(|world| world.me().calls.push(name));
}

#[inline]
pub fn leave_call() {
    with(|world| world.me().calls.pop());
}

#[track_caller]
pub fn park(timeout: Option<Duration>) {
    let at = at(current());
    let take_token = || with(|world| mem::take(&mut world.me().unparked));
    at.switch();
    if take_token() {
        return at.conclude(Action::Did(Op::Park), None);
    }
    at.record(Action::Block { op: Op::Park, timeout }, None);
    let woken_by = at.sleep(Sleep { timeout, may_wake_spuriously: true, then: None });
    at.conclude(if take_token() { Action::Did(Op::Park) } else { Action::Woke(woken_by) }, None);
}

#[track_caller]
pub fn unpark(thread: usize) {
    let at = at(thread);
    at.switch();
    with(|world| {
        let target = &mut world.threads[thread];
        target.unparked = true;
        if target.status == Status::Blocked(at.object) {
            target.wake(Wake::Signalled);
        }
    });
    at.conclude(Action::Did(Op::Unpark), None);
}

#[track_caller]
pub fn sleep(length: Duration) {
    let at = At::clock();
    at.switch();
    at.record(Action::Block { op: Op::Sleep, timeout: Some(length) }, None);
    at.sleep(Sleep { timeout: Some(length), ..Sleep::default() });
    at.record(Action::Did(Op::Sleep), None);
}

#[track_caller]
pub fn yield_now() {
    let at = at(current());
    at.switch_or_yield(true);
    At { object: HISTORY, ..at }.record(Action::Did(Op::Yield), None);
}

/// Runs `action` just before the current thread next gives up control.
pub fn at_step_end(action: Body) {
    with(|world| world.me().at_step_end.push(action));
}

/// The number of steps that all threads have begun.
pub fn steps_taken() -> u64 {
    with(|world| world.steps)
}

/// The current thread's value for a `thread_local!`. It stays put until the thread ends.
pub fn local(key: usize, init: &dyn Fn() -> Box<dyn Any>) -> *const dyn Any {
    let find = |world: &mut World| {
        let entry = world.me().locals.iter().find(|(other, _)| *other == key);
        entry.map(|(_, value)| ptr::from_ref(&**value))
    };
    loop {
        if let Some(value) = with(find) {
            return value;
        }
        let value = init();
        with(|world| world.me().locals.push((key, value)));
    }
}

/// Forgets what a run's threads still own. Its destructors would be the answer's code.
pub(crate) fn forget_belongings(thread: &mut ThreadState) {
    thread.locals.drain(..).for_each(mem::forget);
}
