//! Callers, workers, and a queue that overflows.

mod ledger;
#[path = "../oracles/refusal.rs"]
mod refusal;
mod scene;

use std::sync::Arc;

use stage::{Item, Scenario, draw, pick};

use self::scene::{Scene, Then};

/// Calling it is the ticket's `wait`.
pub type Ticket = Box<dyn FnOnce() -> Item + Send>;

pub trait Server: Send + Sync {
    fn submit(&self, request: Item) -> Result<Ticket, Item>;
    fn serve_next(&self, handle: &dyn Fn(Item) -> Item);
}

/// Makes a server with that capacity.
pub type Make = fn(usize) -> Arc<dyn Server>;

pub fn all(make: Make) -> Vec<Scenario> {
    let small = |name, capacity, play: fn(&mut Scene) -> &mut Scene| {
        Scenario::small(name, move || {
            let mut scene = Scene::new(make, capacity);
            play(&mut scene).rest();
            scene.close();
        })
    };
    let random = |name, play: fn(Make)| Scenario::random(name, move || play(make));
    vec![
        small("a caller waits for a worker", 1, |it| it.caller(1, Then::Wait).rest().worker(1)),
        small("a worker waits for a caller", 1, |it| it.worker(1).rest().caller(1, Then::Wait)),
        small("a caller and a worker race", 1, |it| it.worker(1).caller(1, Then::Wait)),
        small("one caller floods the queue", 1, |it| it.caller(5, Then::Keep)),
        small("the queue fills, and nobody comes", 1, Scene::fill),
        small("a caller waits late", 1, |it| {
            it.caller(1, Then::Keep).rest().worker(1).rest().claim(Then::Wait)
        }),
        small("a caller has gone before a worker comes", 1, |it| {
            it.caller(1, Then::Drop).rest().worker(1)
        }),
        small("a caller drops its ticket", 1, |it| it.caller(1, Then::Drop).worker(1)),
        small("two callers race for the last place", 1, |it| {
            it.caller(1, Then::Keep).caller(1, Then::Keep)
        }),
        small("two callers race for two places", 2, |it| {
            it.caller(1, Then::Keep).caller(1, Then::Keep)
        }),
        small("two tickets are claimed in reverse", 2, |it| {
            it.caller(2, Then::Keep)
                .rest()
                .worker(2)
                .rest()
                .claim(Then::Wait)
                .rest()
                .claim(Then::Wait)
        }),
        small("the queue fills during a slow request", 1, |it| {
            it.caller(1, Then::Keep).rest().slow_worker().rest().fill().drain()
        }),
        small("a quick request overtakes a slow one", 2, |it| {
            it.caller(1, Then::Wait).rest().caller(1, Then::Wait).rest();
            it.slow_worker().rest().worker(1).drain()
        }),
        small("two requests wake two workers", 2, |it| {
            it.worker(1).rest().worker(1).rest().caller(2, Then::Keep)
        }),
        small("a new worker races with a woken one", 1, |it| {
            it.worker(1).rest().caller(1, Then::Keep).worker(1).drain()
        }),
        random("a queue fills and empties twice", fill_twice).weight(1),
        random("two servers side by side", two_servers).weight(1),
        random("a busy day", busy_day).weight(12),
        // This has no race, so a fault of size gets the same report each time.
        Scenario::stress("hundreds of requests queue, and are claimed late", move |scale| {
            let capacity = 300 * scale;
            let mut scene = Scene::new(make, capacity);
            for _ in 0..2 {
                scene.caller(capacity + 1, Then::Keep).join();
                scene.worker(capacity).join();
            }
            scene.claim_all().join();
        }),
        Scenario::stress("callers and workers", move |scale| {
            for _ in 0..scale {
                // Each caller has one request out at a time, so none may be rejected.
                let mut scene = Scene::new(make, 3);
                for _ in 0..3 {
                    scene.caller(150, Then::Wait).worker(150);
                }
                scene.join();
            }
        }),
    ]
}

fn fill_twice(make: Make) {
    let mut scene = Scene::new(make, draw(1..=5));
    scene.fill().drain().fill().drain();
    scene.close();
}

fn two_servers(make: Make) {
    let (mut first, mut second) = (Scene::new(make, 1), Scene::new(make, 1));
    first.fill();
    second.beside_a_full_server().worker(1).rest().caller(1, Then::Wait).drain();
    first.drain().claim_all().rest();
}

fn busy_day(make: Make) {
    let mut scene = Scene::new(make, draw(1..=3));
    for _ in 0..draw(2..=9) {
        match draw(0..=9) {
            0..=3 => _ = scene.caller(draw(1..=2), pick(&[Then::Keep, Then::Wait, Then::Drop])),
            4 | 5 => _ = scene.worker(draw(1..=2)),
            6 => _ = scene.slow_worker(),
            7 => _ = scene.rest(),
            8 => _ = scene.let_go(),
            _ => _ = scene.rest().claim(pick(&[Then::Wait, Then::Drop])),
        }
    }
    scene.drain().fill();
    scene.close();
}
