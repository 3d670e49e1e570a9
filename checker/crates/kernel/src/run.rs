//! One schedule, as an engine drives it.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use corosensei::Coroutine;
use corosensei::stack::{DefaultStack, Stack};
use protocol::{ObjectKind, Schedule, Trace, Violation, symptom};

use crate::choice::Chooser;
use crate::thread::{self, Body, Status};
use crate::world::{WORLD, World, with};
use crate::{DIRECTOR, ObjectId, alarm, heap, limits, statics};

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// See `protocol::Request::fine_grained`.
    pub fine_grained: bool,
    /// Using an object of this kind fails the run.
    pub forbidden: Option<ObjectKind>,
    /// Let a spinning thread go on for long before it has to stand aside.
    pub patient: bool,
    pub record: bool,
    /// Pass the answer's prints on to standard output.
    pub echo: bool,
    pub quiet_steps: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let quiet_steps = limits::QUIET_STEPS;
        Self {
            fine_grained: false,
            forbidden: None,
            patient: false,
            record: false,
            echo: false,
            quiet_steps,
        }
    }
}

/// How a run went.
#[derive(Debug, Clone)]
pub struct Ending {
    pub violation: Option<Violation>,
    /// With no scenario name.
    pub schedule: Schedule,
    /// Empty unless the run was recorded.
    pub trace: Trace,
    pub steps: u64,
    pub forced_switches: u32,
    /// A spinning thread was passed over, so the engine was not offered every order.
    pub passed_over: bool,
}

thread_local! {
    static EPOCH: Cell<u32> = const { Cell::new(0) };
    static BETWEEN_STEPS: Cell<bool> = const { Cell::new(false) };
    /// Mapping a stack costs more than most whole runs.
    static STACKS: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) };
}

/// A run in progress. A real thread has one at a time, and ends it with [`finish`](Self::finish).
pub struct Run {
    coroutines: Vec<Coroutine<(), (), ()>>,
    eligible: Vec<usize>,
    last: usize,
    forced_switches: u32,
    passed_over: bool,
}

impl Run {
    pub fn start(settings: Settings, chooser: Box<dyn Chooser>, director: Body) -> Self {
        EPOCH.set(EPOCH.get() + 1);
        let mut world = Box::new(World {
            settings,
            chooser,
            epoch: EPOCH.get(),
            threads: Vec::with_capacity(8),
            objects: Vec::with_capacity(24),
            newborn: Vec::new(),
            current: DIRECTOR,
            now: Duration::ZERO,
            marks_made: 0,
            fenced: 0,
            steps: 0,
            allowance: (u64::MAX, usize::MAX),
            quiet_steps: 0,
            quiet_timers: 0,
            printed: 0,
            forced: false,
            schedule: Schedule { turns: Vec::with_capacity(64), ..Schedule::default() },
            trace: Trace::default(),
            violation: None,
        });
        world.add_object(ObjectKind::History, None);
        world.add_object(ObjectKind::Clock, None);
        world.add_thread(Some("main".into()), false, director);
        WORLD.with(|slot| slot.replace(Some(world)));
        let mut run = Self {
            coroutines: Vec::with_capacity(8),
            eligible: Vec::with_capacity(8),
            last: DIRECTOR,
            forced_switches: 0,
            passed_over: false,
        };
        run.survey();
        run
    }

    /// The threads that may take the next step, in order. None, once the run is over.
    #[inline]
    pub fn eligible(&self) -> &[usize] {
        &self.eligible
    }

    /// The thread that took the last step, if it may take the next.
    #[inline]
    pub fn incumbent(&self) -> Option<usize> {
        let can_run = with(|world| world.threads[self.last].status == Status::Runnable);
        (can_run && !self.eligible.is_empty()).then_some(self.last)
    }

    /// The object that the thread's next step is about.
    pub fn pending(&self, thread: usize) -> ObjectId {
        with(|world| world.threads[thread].pending)
    }

    /// Whether the thread's next step is one that it has just taken, as in a spin loop.
    #[inline]
    pub fn is_repeating(&self, thread: usize) -> bool {
        with(|world| world.threads[thread].spin.is_repeating())
    }

    pub fn steps(&self) -> u64 {
        with(|world| world.steps)
    }

    /// What has been recorded so far.
    pub fn trace(&self) -> Trace {
        with(|world| world.trace())
    }

    /// Runs an eligible thread up to its next switch point.
    ///
    /// Inlined, since a return between two steps would spoil the prediction of the thread's own.
    #[inline(always)]
    pub fn step(&mut self, thread: usize) {
        alarm::beat();
        let forced = thread != self.last && self.incumbent().is_some();
        self.forced_switches += u32::from(forced);
        self.last = thread;
        with(|world| world.begin_step(thread, forced));
        self.resume(thread);
        self.survey();
    }

    #[inline(always)]
    fn resume(&mut self, thread: usize) {
        BETWEEN_STEPS.set(false);
        heap::open_during(true, || self.coroutines[thread].resume(()));
        BETWEEN_STEPS.set(true);
    }

    /// Brings new threads to their first switch point, and works out who is eligible.
    fn survey(&mut self) {
        while !with(|world| world.survey(&mut self.eligible, &mut self.passed_over)) {
            self.start_newborn();
        }
    }

    #[inline(never)]
    fn start_newborn(&mut self) {
        let stack = STACKS.with_borrow_mut(Vec::pop).unwrap_or_else(new_stack);
        let index = self.coroutines.len();
        let body = with(|world| {
            world.current = index;
            world.me().stack_limit = stack.limit().get();
            world.newborn.remove(0)
        });
        let life = move |yielder: &_, ()| thread::live(yielder, body);
        self.coroutines.push(Coroutine::with_stack(stack, life));
        self.resume(index);
    }

    /// Ends the run where it stands. Unfinished threads are not unwound: their destructors might
    /// block, and unwinding costs more than a run.
    pub fn finish(self) -> Ending {
        // The copy is outside the run's heap.
        let ending = self.dismantle().clone();
        heap::clear();
        ending
    }

    fn dismantle(self) -> Ending {
        let mut world = WORLD.with(|slot| slot.take()).expect("a model run is in progress");
        for mut coroutine in self.coroutines {
            // SAFETY: nothing that borrows from this stack will ever run again.
            unsafe { coroutine.force_reset() };
            STACKS.with_borrow_mut(|stacks| stacks.push(coroutine.into_stack()));
        }
        world.threads.iter_mut().for_each(thread::forget_belongings);
        world.newborn.drain(..).for_each(std::mem::forget);
        statics::restore();
        Ending {
            trace: if world.settings.record { world.trace() } else { Trace::default() },
            violation: world.violation,
            schedule: Schedule { patient: world.settings.patient, ..world.schedule },
            steps: world.steps,
            forced_switches: self.forced_switches,
            passed_over: self.passed_over,
        }
    }
}

/// Whether this real thread is running an engine, and so none of the answer's code.
pub(crate) fn is_between_steps() -> bool {
    BETWEEN_STEPS.get()
}

fn new_stack() -> DefaultStack {
    let stack = DefaultStack::new(limits::STACK_BYTES).expect("there is memory for a stack");
    statics::note_dynamic(stack.limit().get(), stack.base().get() - stack.limit().get());
    stack
}

impl World {
    #[inline]
    fn begin_step(&mut self, thread: usize, forced: bool) {
        self.current = thread;
        self.forced |= forced;
        self.steps += 1;
        self.quiet_steps += 1;
        match self.schedule.turns.last_mut() {
            Some((last, length)) if *last as usize == thread => *length += 1,
            _ => self.schedule.turns.push((thread as u32, 1)),
        }
        if !self.me().spin.is_repeating() {
            self.recall_spinners();
        } else if self.quiet_steps > self.settings.quiet_steps {
            self.blame(thread, symptom::SPINNING, "spins, and never comes to rest");
        }
        if self.steps > limits::STEPS {
            self.blame(thread, symptom::ENDLESS_LOOP, "goes round a loop without end");
        }
    }

    fn recall_spinners(&mut self) -> bool {
        let aside = self.threads.iter_mut().filter(|thread| thread.status == Status::Aside);
        aside.map(|thread| thread.status = Status::Runnable).count() > 0
    }

    /// Fills `eligible`, unless a new thread has to be started first.
    fn survey(&mut self, eligible: &mut Vec<usize>, passed_over: &mut bool) -> bool {
        eligible.clear();
        while !self.is_over() {
            if !self.newborn.is_empty() {
                return false;
            }
            // With no branch, since which threads can run is as good as random.
            eligible.resize(self.threads.len(), 0);
            let mut count = 0;
            for (index, thread) in self.threads.iter().enumerate() {
                eligible[count] = index;
                count += usize::from(matches!(thread.status, Status::Runnable));
                *passed_over |= matches!(thread.status, Status::Aside);
            }
            eligible.truncate(count);
            if !eligible.is_empty() {
                break;
            }
            if !self.recall_spinners() {
                self.idle();
            }
        }
        true
    }
}
