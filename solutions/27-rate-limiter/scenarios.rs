//! Callers come in bursts at chosen times, and the tokens that they get are counted after each.

mod buckets;
#[path = "../oracles/refusal.rs"]
pub mod refusal;

use std::sync::Arc;
use std::time::Duration;

use stage::{
    Actor, Breach, Scenario, Shared, actor, advance, breach, call, current_thread, describe, draw,
    name, now, pick, rest, settle, sleep, symptom, tick, unfinished_workers, wake_spuriously,
};

use crate::buckets::{BEATS, Buckets};

pub trait Limiter: Send + Sync {
    fn try_acquire(&self) -> bool;
    fn acquire(&self);
}

type New = fn(u32, Duration) -> Arc<dyn Limiter>;

#[derive(Clone, Copy, PartialEq)]
enum Ask {
    Try,
    Wait,
}
use Ask::{Try, Wait};

const HOUR: Duration = Duration::from_hours(1);
const DAY: Duration = Duration::from_hours(24);

/// Each scenario that names a suspect differs in one thing from one before it.
pub fn all(new: New) -> Vec<Scenario> {
    let small = |name, burst, play: fn(&mut Scene)| {
        Scenario::small(name, move || Scene::play(new, burst, HOUR, play))
    };
    vec![
        small("a burst empties the bucket", 2, |scene| scene.drain(0, Some("off-by-one"))),
        small("a token arrives", 1, |scene| refill(scene, 61)),
        small("two tokens arrive", 4, |scene| refill(scene, 121)),
        small("a refusal costs no token", 1, refuse),
        small("a refusal loses no progress", 1, ask_too_soon),
        small("part of an interval carries over", 3, carry_over),
        small("a quiet spell earns one burst", 2, quiet_spell),
        small("a quiet start earns nothing", 2, quiet_start),
        small("a waiter wakes when its token is due", 1, wait_for_a_token),
        small("two callers race for one token", 1, race),
        small("two callers race for two tokens", 2, race),
        small("two callers race for a new token", 2, race_after_a_refill),
        small("two waiters get a token each", 1, two_waiters),
        small("a newcomer races with a waiter", 1, race_with_a_waiter),
        small("a caller is held up for an hour", 2, hold_up_a_caller),
        small("a waiter is woken in vain", 1, wake_in_vain),
        Scenario::small("a wait of a day", move || Scene::play(new, 1, DAY, wake_on_the_dot)),
        // More milliseconds than a `u32` holds.
        Scenario::small("fifty quiet days", move || {
            Scene::play(new, 2, DAY, |scene| refill(scene, 50 * BEATS + 1));
        }),
        Scenario::small("four tokens a second", move || short_interval(new)),
        Scenario::random("tokens pile up while the waiters are held up", move || {
            Scene::play(new, draw(2..=3), HOUR, hold_up_the_waiters);
        })
        .weight(2),
        Scenario::random("bursts of callers", move || Scene::play(new, draw(1..=3), HOUR, crowd))
            .weight(8),
        Scenario::stress("a big burst", move |scale| (0..scale).for_each(|_| big_burst(new))),
    ]
}

/// Empties the bucket with no refusal, and sees what it holds at that beat.
fn refill(scene: &mut Scene, time: u32) {
    (0..scene.burst).for_each(|_| scene.at(0, &[Try]));
    // A refill thread may have done its sums right, and only missed a wake-up.
    let suspect = unfinished_workers().is_empty().then_some("miscounted-refill");
    let overflows = time > BEATS * scene.burst as u32 + 1;
    scene.if_too_many = if overflows { Some("unbounded-burst") } else { suspect };
    scene.if_too_few = suspect;
    (0..=scene.burst).for_each(|_| scene.at(time, &[Try]));
}

fn refuse(scene: &mut Scene) {
    scene.drain(0, None);
    scene.if_too_few = Some("leaked-permit");
    scene.drain(61, None);
}

fn ask_too_soon(scene: &mut Scene) {
    scene.at(0, &[Try]);
    scene.at(59, &[Try]);
    scene.if_too_few = Some("lost-fraction");
    scene.at(61, &[Try]);
}

fn carry_over(scene: &mut Scene) {
    scene.drain(0, None);
    scene.drain(90, None);
    scene.if_too_few = Some("lost-fraction");
    scene.drain(121, None);
}

fn quiet_spell(scene: &mut Scene) {
    scene.drain(0, None);
    scene.if_too_many = Some("unbounded-burst");
    scene.drain(270, None);
}

fn quiet_start(scene: &mut Scene) {
    scene.if_too_many = Some("unbounded-burst");
    [Wait, Wait, Try].into_iter().for_each(|ask| scene.at(270, &[ask]));
}

fn wait_for_a_token(scene: &mut Scene) {
    scene.at(0, &[Wait]);
    scene.at(40, &[Wait]);
    scene.at(59, &[]);
    scene.if_too_few = Some("overslept");
    scene.at(61, &[]);
}

/// The wait is no round number of seconds, nor a round share of the interval.
fn wake_on_the_dot(scene: &mut Scene) {
    scene.at(0, &[Try]);
    sleep(Duration::from_millis(1_000_900));
    scene.start(Wait);
    scene.count_tokens();
    sleep(DAY + Duration::from_millis(500) - now());
    scene.time = BEATS;
    scene.buckets.fill(BEATS, 1);
    scene.if_too_few = Some("overslept");
    scene.count_tokens();
}

fn race(scene: &mut Scene) {
    (scene.if_too_many, scene.if_too_few) = (Some("check-then-act"), Some("needless-refusal"));
    scene.at(0, &[Try, Try]);
}

fn race_after_a_refill(scene: &mut Scene) {
    scene.drain(0, None);
    scene.if_too_many = Some("check-then-act");
    scene.at(61, &[Try, Wait]);
}

/// An interval goes by in the middle of a call. Between them, the three calls get one token.
fn hold_up_a_caller(scene: &mut Scene) {
    scene.drain(0, None);
    scene.start(Try);
    scene.time = BEATS + 1;
    advance(scene.beat * scene.time);
    scene.start(Try);
    rest();
    ask(&*scene.limiter, Try, &scene.tally);
    scene.buckets.fill(scene.time, 0);
    scene.buckets.take(scene.time, 3);
    scene.if_too_many = Some("stale-clock-reading");
    scene.count_tokens();
}

/// Some wake to find a token at once. However long the others then take, none may be forgotten.
fn hold_up_the_waiters(scene: &mut Scene) {
    scene.drain(0, None);
    let waiters = draw(3..=4);
    (0..waiters).for_each(|_| scene.at(0, &[Wait]));
    advance(scene.beat * (BEATS * draw(2..=3) as u32 + 1));
    settle();
    scene.time = BEATS * waiters as u32;
    scene.buckets.fill(scene.time, waiters);
    scene.if_too_few = Some("lost-wakeup");
    scene.count_tokens();
}

fn two_waiters(scene: &mut Scene) {
    scene.at(0, &[Try]);
    scene.at(0, &[Wait, Wait]);
    scene.if_too_many = Some("if-instead-of-while");
    scene.at(61, &[]);
    scene.at(61, &[Try]);
}

fn race_with_a_waiter(scene: &mut Scene) {
    scene.at(0, &[Try]);
    scene.at(0, &[Wait]);
    sleep(HOUR - Duration::from_secs(1));
    scene.start(Try);
    advance(Duration::from_secs(2));
    scene.time = BEATS;
    scene.buckets.fill(BEATS, 1);
    scene.count_tokens();
}

fn wake_in_vain(scene: &mut Scene) {
    scene.at(0, &[Try]);
    scene.at(0, &[Wait]);
    scene.at(40, &[]);
    wake_spuriously();
    scene.at(40, &[]);
}

fn crowd(scene: &mut Scene) {
    for _ in 0..draw(1..=6) {
        let asks: Vec<_> = (0..draw(0..=3)).map(|_| pick(&[Try, Try, Wait])).collect();
        scene.at(scene.time + pick(&[0, 61, 20, 45, 59, 130, 250]), &asks);
    }
}

/// Short timers may fire at any time, so this asks only for what no delay could excuse.
fn short_interval(new: New) {
    describe("a burst of 1, and a token every 250 ms");
    let limiter = new(1, Duration::from_millis(250));
    for taken in 0..4 {
        let span = call("acquire", "");
        limiter.acquire();
        span.end("");
        if now() < Duration::from_millis(249) * taken {
            breach(
                symptom::OVER_ADMISSION,
                format!("{} tokens were given out in {:?}", taken + 1, now()),
            )
            .fail();
        }
    }
    sleep(Duration::from_millis(260));
    rest();
    let span = call("try_acquire", "");
    let granted = limiter.try_acquire();
    span.end(granted);
    if !granted {
        breach(
            symptom::NEEDLESS_REFUSAL,
            "a call was refused more than an interval after the last",
        )
        .fail();
    }
}

fn big_burst(new: New) {
    const BURST: usize = 10_000;
    let limiter = new(BURST as u32, DAY);
    let caller = |limiter: Arc<dyn Limiter>| {
        actor("caller", move || {
            (0..BURST / 2).inspect(|_| _ = tick()).filter(|_| limiter.try_acquire()).count()
        })
    };
    let given: usize = [(); 4].map(|()| caller(Arc::clone(&limiter))).map(Actor::join).iter().sum();
    if given != BURST {
        let symptom =
            if given > BURST { symptom::OVER_ADMISSION } else { symptom::NEEDLESS_REFUSAL };
        breach(symptom, format!("a bucket of {BURST} tokens gave out {given}")).fail();
    }
}

#[derive(Default)]
struct Tally {
    /// The threads that are inside a call, in order of arrival.
    inside: Vec<(usize, Ask)>,
    /// Those that got a token since the last count.
    granted: Vec<usize>,
    refused: Vec<usize>,
}

struct Scene {
    limiter: Arc<dyn Limiter>,
    burst: usize,
    beat: Duration,
    /// In beats.
    time: u32,
    buckets: Buckets,
    tally: Shared<Tally>,
    callers: u8,
    if_too_many: Option<&'static str>,
    if_too_few: Option<&'static str>,
}

impl Scene {
    fn play(new: New, burst: usize, interval: Duration, script: fn(&mut Self)) {
        describe(format_args!("a burst of {burst}, a token every {} h", interval.as_secs() / 3600));
        let mut scene = Self {
            limiter: new(burst as u32, interval),
            burst,
            beat: interval / BEATS,
            time: 0,
            buckets: Buckets::full(burst),
            tally: Shared::default(),
            callers: 0,
            if_too_many: None,
            if_too_few: None,
        };
        script(&mut scene);
        (scene.if_too_many, scene.if_too_few) = (None, None);
        scene.at(scene.time, &[]);
        while scene.tally.with(|tally| !tally.inside.is_empty()) {
            scene.at(scene.time + BEATS + 1, &[]);
        }
        settle();
    }

    /// Lets time pass until that beat, or just after it, and then makes the calls all at once.
    fn at(&mut self, mut time: u32, asks: &[Ask]) {
        while self.buckets.is_on_the_beat(time) {
            time += 1;
        }
        if time > self.time {
            self.time = time;
            self.buckets.fill(time, self.tally.with(|tally| tally.inside.len()));
            sleep((self.beat * time).saturating_sub(now()));
            self.count_tokens();
        }
        asks.iter().for_each(|&ask| self.start(ask));
        self.buckets.take(self.time, asks.len());
        self.count_tokens();
    }

    /// Asks, one call at a time, until it is refused.
    fn drain(&mut self, time: u32, suspect: Option<&'static str>) {
        self.if_too_many = self.if_too_many.or(suspect);
        self.at(time, &[]);
        for _ in 0..=self.burst {
            let mut granted = false;
            refusal::expect_no_delay("try_acquire", || {
                granted = ask(&*self.limiter, Try, &self.tally);
                granted
            });
            self.buckets.take(self.time, 1);
            self.count_tokens();
            if !granted {
                break;
            }
            self.if_too_few = self.if_too_few.or(suspect);
        }
    }

    fn start(&mut self, how: Ask) {
        let role = format!("caller {}", char::from(b'A' + self.callers));
        self.callers += 1;
        let (limiter, tally) = (Arc::clone(&self.limiter), self.tally.clone());
        actor(role, move || ask(&*limiter, how, &tally));
    }

    fn count_tokens(&mut self) {
        rest();
        let Tally { inside, granted, refused } = self.tally.with(|tally| {
            let inside = tally.inside.clone();
            std::mem::replace(tally, Tally { inside, ..Tally::default() })
        });
        if let Some(&(thread, _)) = inside.iter().find(|(_, ask)| *ask == Try) {
            let message = format!("{} waits in `try_acquire`, which must not wait", name(thread));
            breach(symptom::STUCK, message).by([thread]).fail();
        }
        let Err(right) = self.buckets.observe(granted.len()) else { return };
        let waiter = inside.first().map(|&(thread, _)| thread);
        let (breach, suspect) = match (granted.last(), refused.first(), waiter) {
            (Some(&last), ..) if granted.len() > right => {
                let breach = blame(
                    symptom::OVER_ADMISSION,
                    last,
                    "got a token that the bucket did not hold",
                );
                (breach, self.if_too_many)
            }
            (_, Some(&caller), _) => {
                let deed = "was refused while the bucket held a token";
                (blame(symptom::NEEDLESS_REFUSAL, caller, deed), self.if_too_few)
            }
            (.., waiter) => {
                let waiter = waiter.expect("a caller that got no token was refused, or waits");
                (blame("late", waiter, "sleeps on while the bucket holds a token"), self.if_too_few)
            }
        };
        suspect.into_iter().fold(breach, Breach::suspect).fail();
    }
}

fn blame(symptom: &str, thread: usize, deed: &str) -> Breach {
    breach(symptom, format!("{} {deed}", name(thread))).by([thread])
}

fn ask(limiter: &dyn Limiter, how: Ask, tally: &Shared<Tally>) -> bool {
    let thread = current_thread();
    let span = call(if how == Try { "try_acquire" } else { "acquire" }, "");
    tally.with(|tally| tally.inside.push((thread, how)));
    let granted = if how == Try {
        let granted = limiter.try_acquire();
        span.end(granted);
        granted
    } else {
        limiter.acquire();
        span.end("");
        true
    };
    tally.with(|tally| {
        tally.inside.retain(|&(other, _)| other != thread);
        if granted { &mut tally.granted } else { &mut tally.refused }.push(thread);
    });
    granted
}
