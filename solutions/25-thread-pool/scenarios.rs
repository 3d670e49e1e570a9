//! Jobs that are quick, slow, or panic, submitted from several threads and in a race with shutdown.

#[path = "../oracles/background.rs"]
mod background;
mod ledger;

use std::sync::Arc;

use stage::{
    Actor, Gate, Item, Scenario, Shared, actor, breach, call, callback, count, describe, draw,
    flip, panic_on_purpose, pick, rest, settle, tick,
};

use crate::ledger::{Call, Ledger};

pub type Job = Box<dyn FnOnce() -> Item + Send>;
/// Waits for the job. `None` stands for `Err(Panicked)`.
pub type Handle = Box<dyn FnOnce() -> Option<Item> + Send>;

pub trait Pool: Send + Sync {
    fn submit(&self, job: Job) -> Option<Handle>;
    fn shutdown(&self);
}

type New = fn(usize) -> Arc<dyn Pool>;

pub fn all(new: New) -> Vec<Scenario> {
    let small = |name, workers, play: fn(&mut Scene)| {
        Scenario::small(name, move || Scene::play(new, workers, play))
    };
    vec![
        small("one job and its result", 1, |scene| scene.client(&[Quick])),
        small("slow jobs run side by side", 2, |scene| scene.submit_all(&[Slow, Slow])),
        small("one job after another", 1, |scene| scene.one_by_one(&[Quick; 3])),
        small("a slow job keeps the only worker", 1, |scene| scene.submit_all(&[Slow, Quick])),
        small("a job panics", 1, |scene| scene.one_by_one(&[Panics, Quick])),
        small("a handle is dropped", 1, drop_a_handle),
        small("a result is ready while a slow job runs", 2, |scene| {
            scene.submit_all(&[Slow]);
            scene.rest();
            scene.client(&[Quick]);
        }),
        small("quick jobs pass a slow one", 2, |scene| scene.one_by_one(&[Slow, Quick, Quick])),
        small("shutdown with jobs to finish", 1, shut_down_while_busy),
        small("a submit races with shutdown", 1, race_with_shutdown),
        small("a job submits a job", 1, |scene| scene.client(&[Submits])),
        small("a long quiet spell, then a very slow job", 1, take_a_long_time),
        Scenario::small("another pool is shut down", move || {
            Scene::play(new, 1, |scene| outlive(scene, new(1)));
        }),
        Scenario::random("several clients", move || Scene::play(new, draw(1..=3), crowd)).weight(8),
        Scenario::random("a big crew", move || {
            Scene::play(new, 20, |scene| scene.one_by_one(&[Slow; 20]))
        })
        .weight(0),
        Scenario::random("a long queue", move || Scene::play(new, 1, long_queue)).weight(1),
        Scenario::stress("thousands of queued jobs", move |scale| flood(new, 12_000 * scale))
            .hang_means("hidden-capacity"),
    ]
}

fn drop_a_handle(scene: &mut Scene) {
    scene.submit_all(&[Slow, Quick]);
    scene.drop_handles();
    scene.finish_slow_jobs();
    scene.one_by_one(&[Quick]);
}

fn shut_down_while_busy(scene: &mut Scene) {
    scene.submit_all(&[Slow, Quick]);
    scene.rest();
    scene.shut_down();
    scene.rest();
    scene.client(&[Quick]);
}

fn race_with_shutdown(scene: &mut Scene) {
    scene.rest();
    scene.client(&[Quick]);
    scene.shut_down();
}

fn take_a_long_time(scene: &mut Scene) {
    scene.one_by_one(&[Quick]);
    settle();
    scene.one_by_one(&[Slow]);
    settle();
    scene.shut_down();
    settle();
}

fn outlive(scene: &mut Scene, other: Arc<dyn Pool>) {
    background::stop_another("pool", || other.shutdown());
    scene.one_by_one(&[Quick]);
}

fn crowd(scene: &mut Scene) {
    for _ in 0..draw(1..=6) {
        let works: Vec<_> =
            (0..draw(1..=3)).map(|_| pick(&[Quick, Slow, Slow, Panics, Submits])).collect();
        match draw(0..=7) {
            0..=2 => scene.client(&works),
            3 | 4 => scene.submit_all(&works),
            5 => scene.drop_handles(),
            6 => scene.finish_one_slow_job(),
            _ => scene.shut_down(),
        }
        if flip() {
            scene.rest();
        }
    }
}

fn long_queue(scene: &mut Scene) {
    scene.one_by_one(&[Slow]);
    scene.submit_all(&vec![Quick; pick(&[3, 20, 130])]);
    scene.rest();
    scene.drop_handles();
}

fn flood(new: New, jobs: usize) {
    let pool = new(3);
    let all_queued = Gate::new("the first jobs");
    let submit = |_| {
        let (item, gate) = (Item::make(), all_queued.clone());
        let id = item.id();
        let job = move || {
            gate.pass();
            item
        };
        tick();
        (id, pool.submit(Box::new(job)))
    };
    let handles: Vec<_> = (0..jobs).map(submit).collect();
    all_queued.open();
    pool.shutdown();
    for (id, handle) in handles {
        tick();
        if handle.and_then(|wait| wait()).map(Item::receive) != Some(id) {
            breach("wrong-result", format!("job {id} of {jobs} did not give its result")).fail();
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Quick,
    Slow,
    Panics,
    Submits,
}
use Work::{Panics, Quick, Slow, Submits};

/// The pool, with every call entered in the ledger.
#[derive(Clone)]
struct Desk {
    pool: Arc<dyn Pool>,
    ledger: Shared<Ledger>,
    slow_jobs: Shared<Vec<Gate>>,
}

impl Desk {
    fn submit(&self, work: Work) -> Option<(usize, Handle)> {
        let input = Item::make();
        let job = self.ledger.with(|ledger| ledger.new_job(input.id()));
        let gate = (work == Slow).then(|| Gate::new(format!("job {job}")));
        self.slow_jobs.with(|gates| gates.extend(gate.clone()));
        let ledger = self.ledger.clone();
        let desk = (work == Submits).then(|| self.clone());
        let run = move || {
            let span = callback("job", job);
            ledger.with(|ledger| ledger.job_began(job));
            input.receive();
            gate.inspect(Gate::pass);
            drop(desk.map(|desk| desk.submit(Quick)));
            span.end("");
            let result = (work != Panics).then(Item::make);
            ledger.with(|ledger| ledger.job_finished(job, result.as_ref().map(Item::id)));
            result.unwrap_or_else(|| panic_on_purpose())
        };
        let span = call("submit", format_args!("job {job}"));
        self.ledger.with(|ledger| ledger.submit_began(job));
        let handle = self.pool.submit(Box::new(run));
        span.end(if handle.is_some() { "Ok" } else { "Err(Rejected)" });
        self.ledger.with(|ledger| ledger.submit_returned(job, handle.is_some()));
        Some((job, handle?))
    }

    fn wait(&self, (job, handle): (usize, Handle)) {
        let span = call("wait", format_args!("job {job}"));
        self.ledger.with(|ledger| ledger.enter(Call::Wait(job)));
        let item = handle().map(Item::receive);
        span.end(if item.is_some() { "Ok" } else { "Err(Panicked)" });
        self.ledger.with(|ledger| ledger.wait_returned(job, item));
    }

    fn abandon(&self, (job, handle): (usize, Handle)) {
        let span = call("drop", format_args!("the handle of job {job}"));
        self.ledger.with(|ledger| ledger.drop_began(job));
        drop(handle);
        span.end("");
        self.ledger.with(Ledger::leave);
    }

    fn shutdown(&self) {
        let span = call("shutdown", "");
        self.ledger.with(Ledger::shutdown_began);
        self.pool.shutdown();
        span.end("");
        self.ledger.with(Ledger::shutdown_returned);
    }
}

struct Scene {
    desk: Desk,
    actors: Vec<Actor>,
    /// The handles that nobody has waited for yet.
    handles: Shared<Vec<(usize, Handle)>>,
    shutdown_called: bool,
}

impl Scene {
    fn play(new: New, workers: usize, script: impl Fn(&mut Self)) {
        describe(count(workers, "worker"));
        let (pool, ledger) = (new(workers), Shared::new(Ledger::new(workers)));
        let desk = Desk { pool, ledger, slow_jobs: Shared::default() };
        let (actors, handles) = (Vec::new(), Shared::default());
        let mut scene = Self { desk, actors, handles, shutdown_called: false };
        script(&mut scene);
        scene.finish();
    }

    fn finish(mut self) {
        self.finish_slow_jobs();
        settle();
        self.desk.ledger.with(|ledger| ledger.expect_threads_reused());
        self.shut_down();
        self.rest();
        self.handles.with(std::mem::take).into_iter().for_each(|handle| self.desk.wait(handle));
        self.desk.submit(Quick);
        self.actors.into_iter().for_each(Actor::join);
        background::expect_clean_end("pool", self.desk.pool);
    }

    fn start_client(&mut self, act: impl FnOnce(&Desk) + Send + 'static) {
        let role = format!("client {}", char::from(b'A' + self.actors.len() as u8));
        let desk = self.desk.clone();
        self.actors.push(actor(role, move || act(&desk)));
    }

    /// Starts a client that submits the jobs, and then waits for them from the last to the first.
    fn client(&mut self, works: &[Work]) {
        let works = works.to_vec();
        self.start_client(move |desk| {
            let handles: Vec<_> = works.into_iter().filter_map(|work| desk.submit(work)).collect();
            handles.into_iter().rev().for_each(|handle| desk.wait(handle));
        });
    }

    /// Starts a client that submits the jobs, and leaves their handles until after the shutdown.
    fn submit_all(&mut self, works: &[Work]) {
        let (works, handles) = (works.to_vec(), self.handles.clone());
        self.start_client(move |desk| {
            for handle in works.into_iter().filter_map(|work| desk.submit(work)) {
                handles.with(|handles| handles.push(handle));
            }
        });
    }

    fn one_by_one(&mut self, works: &[Work]) {
        for &work in works {
            self.client(&[work]);
            self.rest();
        }
    }

    fn drop_handles(&mut self) {
        self.rest();
        let handles = self.handles.with(std::mem::take);
        self.start_client(|desk| handles.into_iter().for_each(|handle| desk.abandon(handle)));
        self.rest();
    }

    fn finish_one_slow_job(&mut self) {
        self.desk.slow_jobs.with(Vec::pop).inspect(Gate::open);
    }

    fn finish_slow_jobs(&mut self) {
        self.rest();
        while !self.desk.slow_jobs.with(|gates| gates.is_empty()) {
            self.desk.slow_jobs.with(|gates| gates.remove(0)).open();
            self.rest();
        }
    }

    fn shut_down(&mut self) {
        if !std::mem::replace(&mut self.shutdown_called, true) {
            let desk = self.desk.clone();
            self.actors.push(actor("owner", move || desk.shutdown()));
        }
    }

    fn rest(&self) {
        rest();
        self.desk.ledger.with(|ledger| ledger.judge_rest());
    }
}
