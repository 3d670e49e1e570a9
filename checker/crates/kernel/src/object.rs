//! Shared objects, and what a thread can do at one: switch, sleep, wake others, leave a record.

use std::panic::Location;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use protocol::{Action, ObjectKind, Op, Refusal, Value, Violation, Wake, symptom};

use crate::clock::Timer;
use crate::thread::{self, Status};
use crate::visibility::Marks;
use crate::world::{World, with};
use crate::{Site, alarm, choice, limits, statics};

/// An object's index in this run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ObjectId(pub usize);

/// Stands for the scenario's log, and for any memory that the facade does not see.
pub(crate) const HISTORY: ObjectId = ObjectId(0);
pub(crate) const CLOCK: ObjectId = ObjectId(1);

pub(crate) struct ObjectState {
    pub kind: ObjectKind,
    pub created: Option<Site>,
    pub label: Option<String>,
    pub is_static: bool,
    pub released: Marks,
}

impl World {
    pub fn add_object(&mut self, kind: ObjectKind, created: Option<Site>) -> ObjectId {
        self.objects.push(ObjectState {
            kind,
            created,
            label: None,
            is_static: false,
            released: 0,
        });
        ObjectId(self.objects.len() - 1)
    }

    fn refuse(&mut self, kind: ObjectKind, created: Option<Site>) {
        self.violate(Violation {
            symptom: symptom::FORBIDDEN.into(),
            message: format!("`std`'s `{kind:?}` is what this exercise asks you to build: make your own from a mutex and condvars, or from semaphores"),
            site: created.map(crate::record::portable),
            ..Violation::default()
        });
    }

    pub fn sleepers_on(&self, object: ObjectId) -> impl Iterator<Item = usize> {
        (0..self.threads.len()).filter(move |&t| self.threads[t].status == Status::Blocked(object))
    }

    pub fn wake_all(&mut self, object: ObjectId) {
        let asleep = self.threads.iter_mut().filter(|t| t.status == Status::Blocked(object));
        asleep.for_each(|thread| thread.wake(Wake::Signalled));
    }
}

/// The identity of a lock, channel or the like. It joins a run when it is first used, so that it
/// can be made in a `const`.
#[derive(Debug)]
pub struct Object {
    kind: ObjectKind,
    /// `None` in an atomic that was made with `mem::zeroed`.
    created: Option<Site>,
    /// The epoch in the upper half, the id in the lower.
    joined: AtomicU64,
}

impl Object {
    #[track_caller]
    pub const fn new(kind: ObjectKind) -> Self {
        Self { kind, created: Some(Location::caller()), joined: AtomicU64::new(0) }
    }

    /// The caller's place at this object, which is a field of `owner`.
    #[track_caller]
    pub fn at<T: ?Sized>(&self, owner: &T) -> At {
        self.at_bytes((owner as *const T).cast(), size_of_val(owner))
    }

    #[track_caller]
    fn at_bytes(&self, owner: *const u8, size: usize) -> At {
        let object = with(|world| {
            let joined = self.joined.load(Relaxed);
            if (joined >> 32) as u32 == world.epoch {
                return ObjectId(joined as u32 as usize);
            }
            if world.settings.forbidden == Some(self.kind) {
                world.refuse(self.kind, self.created);
            }
            let id = world.add_object(self.kind, self.created);
            world.objects[id.0].is_static = statics::remember(owner, size);
            self.joined.store(u64::from(world.epoch) << 32 | id.0 as u64, Relaxed);
            id
        });
        At { object, site: Location::caller() }
    }
}

/// How a thread sleeps.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sleep {
    pub timeout: Option<Duration>,
    /// As a condvar wait or a park may.
    pub may_wake_spuriously: bool,
    /// The object that the thread's next step is about, if it is another one.
    pub then: Option<ObjectId>,
}

/// An object, and the place in the source from which it is being used.
#[derive(Debug, Clone, Copy)]
pub struct At {
    pub object: ObjectId,
    pub site: Site,
}

impl At {
    #[track_caller]
    pub fn history() -> Self {
        Self { object: HISTORY, site: Location::caller() }
    }

    #[track_caller]
    pub fn clock() -> Self {
        Self { object: CLOCK, site: Location::caller() }
    }

    /// A switch point: other threads may run before this one goes on to use the object.
    #[inline]
    pub fn switch(self) {
        self.switch_or_yield(false);
    }

    pub(crate) fn switch_or_yield(self, yielding: bool) {
        with(|world| {
            let patient = world.settings.patient;
            let me = world.me();
            me.pending = self.object;
            me.site = Some(self.site);
            me.spin.observe(self.object, self.site);
            if me.spin.should_stand_aside(yielding, patient) {
                me.status = Status::Aside;
            }
            if me.is_near_stack_end() {
                world.blame(world.current, symptom::STACK_OVERFLOW, "recurses without end");
            }
        });
        thread::suspend();
        alarm::passing(self.site);
    }

    /// In a fine-grained run, a switch point between an operation and the plain code after it.
    #[inline]
    pub fn linger(self) {
        if crate::is_fine_grained() {
            Self { object: HISTORY, ..self }.switch();
        }
    }

    #[inline]
    pub fn record(self, action: Action, value: Option<Value>) {
        // `World::record` checks too, but most runs are spared the call.
        if crate::is_recording() {
            with(|world| world.record(self.object, Some(self.site), action, value));
        }
    }

    /// Ends an operation that synchronises with the others on this object.
    #[inline]
    pub fn conclude(self, action: Action, value: Option<Value>) {
        self.synchronise();
        self.record(action, value);
        self.linger();
    }

    /// What the trace calls an object of the scenario's.
    pub fn label(self, label: &str) {
        with(|world| world.objects[self.object.0].label = Some(label.into()));
    }

    /// Sleeps until a wake-up or the timeout.
    pub fn sleep(self, how: Sleep) -> Wake {
        let may_expire_early = how.timeout.is_some_and(|timeout| timeout <= limits::SHORT_TIMER);
        let woken_at_once = if how.timeout == Some(Duration::ZERO) {
            Some(Wake::TimedOut)
        } else if how.may_wake_spuriously && choice::oddity() {
            Some(Wake::Spurious)
        } else {
            (may_expire_early && choice::oddity()).then_some(Wake::TimedOut)
        };
        with(|world| {
            let timer = how.timeout.map(|length| Timer::new(world.now, length));
            let me = world.me();
            me.status = Status::Blocked(self.object);
            me.site = Some(self.site);
            me.pending = how.then.unwrap_or(self.object);
            me.may_wake_spuriously = how.may_wake_spuriously;
            me.timer = timer;
            match (woken_at_once, timer) {
                (Some(Wake::TimedOut), Some(timer)) => world.advance_to(timer.deadline),
                (Some(why), _) => me.wake(why),
                (None, _) => {}
            }
        });
        thread::suspend();
        alarm::passing(self.site);
        with(|world| world.me().woken_by)
    }

    /// Switches, then sleeps on the object for as long as `attempt` gives `None`.
    #[inline]
    pub fn wait_for(
        self,
        op: Op,
        timeout: Option<Duration>,
        attempt: &mut dyn FnMut() -> Option<Result<(), Refusal>>,
    ) -> Result<(), Refusal> {
        self.switch();
        self.keep_trying(op, timeout, attempt)
    }

    /// [`wait_for`](Self::wait_for) without its first switch.
    pub fn keep_trying(
        self,
        op: Op,
        timeout: Option<Duration>,
        attempt: &mut dyn FnMut() -> Option<Result<(), Refusal>>,
    ) -> Result<(), Refusal> {
        if let Some(result) = attempt() {
            return result;
        }
        self.record(Action::Block { op, timeout }, None);
        let now = || with(|world| world.now);
        let began = now();
        loop {
            let left = timeout.map(|timeout| timeout.saturating_sub(now() - began));
            let woken_by = self.sleep(Sleep { timeout: left, ..Sleep::default() });
            match attempt() {
                Some(result) => return result,
                None if woken_by == Wake::TimedOut => return Err(Refusal::TimedOut),
                None => {}
            }
        }
    }

    /// Switches, then sleeps on the object until `ready`.
    pub fn wait_until(self, op: Op, ready: &mut dyn FnMut() -> bool) {
        _ = self.wait_for(op, None, &mut || ready().then_some(Ok(())));
    }

    /// Records how an operation that can be refused went.
    #[inline]
    pub fn conclude_with(self, op: Op, result: Result<(), Refusal>, value: Option<Value>) {
        self.conclude(
            result.map_or_else(|why| Action::Refused(op, why), |()| Action::Did(op)),
            value,
        );
    }

    pub fn sleepers(self) -> Vec<usize> {
        with(|world| world.sleepers_on(self.object).collect())
    }

    pub fn wake_all(self) {
        with(|world| world.wake_all(self.object));
    }

    /// Wakes any one sleeper.
    pub fn wake_one(self) -> Option<usize> {
        let count = with(|world| world.sleepers_on(self.object).count());
        let chosen = choice::any_of(count);
        with(|world| {
            let thread = world.sleepers_on(self.object).nth(chosen)?;
            world.threads[thread].wake(Wake::Signalled);
            Some(thread)
        })
    }

    /// Ends the run. `deed` completes a sentence about the current thread.
    pub fn misbehave(self, symptom: &str, deed: &str) -> ! {
        self.accuse(symptom, deed);
        thread::halt()
    }

    /// Ends the run once this step is over.
    pub fn accuse(self, symptom: &str, deed: &str) {
        with(|world| {
            world.me().site = Some(self.site);
            world.blame(world.current, symptom, deed);
        });
    }
}
