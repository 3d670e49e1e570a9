//! Seeded random schedules, picked by shuttle's schedulers.
//!
//! shuttle's runtime is left out: the kernel runs the threads, and each has an idle shuttle task
//! that stands for it before a scheduler.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;
use std::vec;

use kernel::Ending;
use kernel::choice::{Chooser, Question};
use shuttle_engine::runtime::task::clock::VectorClock;
use shuttle_engine::runtime::task::{Task, TaskId, TaskSignature};
use shuttle_engine::runtime::thread::continuation::{CONTINUATION_POOL, ContinuationPool};
use shuttle_engine::scheduler::{DataSource, RandomDataSource, Scheduler};
use shuttle_schedulers::{PctScheduler, RandomScheduler};

use crate::Subject;
use crate::tried::Tried;

/// PCT finds, with a known probability, each bug that needs this many ordering constraints.
const PCT_DEPTH: usize = 3;
const MOST_ODDITIES: u32 = 3;
const STAND_IN_STACK_BYTES: usize = 32 << 10;

#[derive(Clone, Copy)]
enum Style {
    /// The running thread is up for replacement at one step in this many.
    Random(u64),
    Pct,
}

const STYLES: [Style; 5] =
    [Style::Random(3), Style::Random(1), Style::Pct, Style::Random(8), Style::Random(2)];

struct Dice {
    source: RandomDataSource,
    tried: Rc<RefCell<Tried>>,
    likes_oddities: bool,
    oddities: u32,
    /// `None` draws afresh.
    draws: Option<vec::IntoIter<u32>>,
}

impl Dice {
    fn below(&mut self, bound: u32) -> u32 {
        (self.source.next_u64() % u64::from(bound)) as u32
    }

    fn decide(&self, wish: u32, options: u32) -> u32 {
        self.tried.borrow_mut().decide(wish as usize, options as usize) as u32
    }

    fn any_of(&mut self, options: u32) -> u32 {
        let wish = self.below(options);
        self.decide(wish, options)
    }
}

impl Chooser for Dice {
    fn choose(&mut self, question: Question) -> u32 {
        if !question.odd {
            return self.any_of(question.options);
        }
        if self.oddities == MOST_ODDITIES {
            return 0;
        }
        let wish = self.likes_oddities && self.below(4) == 0;
        let happens = self.decide(wish.into(), 2);
        self.oddities += happens;
        happens
    }

    fn draw(&mut self, options: u32) -> u32 {
        match &mut self.draws {
            Some(draws) => draws.next().unwrap_or(0),
            None => self.any_of(options),
        }
    }
}

pub struct Sampler {
    uniform: RandomScheduler,
    pct: PctScheduler,
    /// Never dropped: a task that has not run would want shuttle's runtime.
    stand_ins: Vec<&'static Task>,
    runs: usize,
    tried: Rc<RefCell<Tried>>,
}

impl Sampler {
    pub fn new(seed: u64) -> Self {
        let mut sampler = Self {
            uniform: RandomScheduler::new_from_seed(seed, usize::MAX),
            pct: PctScheduler::new_from_seed(seed, PCT_DEPTH, usize::MAX),
            stand_ins: Vec::new(),
            runs: 0,
            tried: Rc::default(),
        };
        // PCT refuses to go on after a first execution in which it had no choice.
        sampler.pct.new_execution();
        sampler.ask(Style::Pct, &[0, 1], 0, &mut Vec::new());
        sampler
    }

    /// For one subject, and fresh draws only.
    pub fn without_repeats(seed: u64) -> Self {
        Self { tried: Rc::new(Tried::recording().into()), ..Self::new(seed) }
    }

    pub fn has_run_all(&self) -> bool {
        self.tried.borrow().is_all()
    }

    /// One schedule, with the given draws or with fresh ones.
    pub fn sample(&mut self, mut subject: Subject<'_>, draws: Option<&[u32]>) -> Ending {
        let style = STYLES[self.runs % STYLES.len()];
        self.runs += 1;
        if let Style::Pct = style {
            self.pct.new_execution();
        }
        let patient = self.one_in(4);
        subject.settings.patient = self.tried.borrow_mut().decide(patient.into(), 2) == 1;
        // A spurious wake-up can hide a lost one, so half of the runs have none.
        let likes_oddities = self.one_in(2);
        let source = RandomDataSource::initialize(self.uniform.next_u64());
        let draws = draws.map(|draws| Vec::from(draws).into_iter());
        let tried = Rc::clone(&self.tried);
        let mut run = subject.start(Dice { source, tried, likes_oddities, oddities: 0, draws });
        let (mut last, mut offered) = (kernel::DIRECTOR, Vec::new());
        loop {
            last = match (run.eligible(), run.incumbent(), style) {
                ([], ..) => break,
                (&[only], ..) => only,
                (_, Some(thread), _) if subject.settings.patient && run.is_repeating(thread) => {
                    thread
                }
                (eligible, Some(thread), Style::Random(odds)) if !self.one_in(odds) => {
                    self.decide(thread, eligible)
                }
                (eligible, ..) => {
                    let wish = self.ask(style, eligible, last, &mut offered);
                    self.decide(wish, eligible)
                }
            };
            run.step(last);
        }
        self.tried.borrow_mut().end_run();
        run.finish()
    }

    fn decide(&self, wish: usize, eligible: &[usize]) -> usize {
        let position = eligible.iter().filter(|&&thread| thread < wish).count();
        eligible[self.tried.borrow_mut().decide(position, eligible.len())]
    }

    fn one_in(&mut self, odds: u64) -> bool {
        self.uniform.next_u64().is_multiple_of(odds)
    }

    fn ask(
        &mut self,
        style: Style,
        eligible: &[usize],
        last: usize,
        offered: &mut Vec<&Task>,
    ) -> usize {
        while self.stand_ins.len() <= eligible[eligible.len() - 1] {
            self.stand_ins.push(stand_in(self.stand_ins.len()));
        }
        offered.clear();
        offered.extend(eligible.iter().map(|&thread| self.stand_ins[thread]));
        let scheduler: &mut dyn Scheduler = match style {
            Style::Random(_) => &mut self.uniform,
            Style::Pct => &mut self.pct,
        };
        let chosen = scheduler.next_task(offered, Some(last.into()), false);
        chosen.expect("shuttle picks one of the tasks").into()
    }
}

fn stand_in(thread: usize) -> &'static Task {
    let task = CONTINUATION_POOL.set(&ContinuationPool::new(), || {
        let (id, clock) = (TaskId::from(thread), VectorClock::new());
        let signature = TaskSignature::new_parentless(Location::caller());
        Task::from_closure(
            Box::new(|| {}),
            STAND_IN_STACK_BYTES,
            id,
            None,
            clock,
            None,
            0,
            None,
            None,
            signature,
        )
    });
    Box::leak(Box::new(task))
}
