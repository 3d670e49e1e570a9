//! One waiter keeps time for all. Its heir, woken late, finds a token at once and wakes nobody.

use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

struct Bucket {
    tokens: u32,
    counted_to: Instant,
    has_timekeeper: bool,
}

pub struct RateLimiter {
    bucket: Mutex<Bucket>,
    vacancy: Condvar,
    burst: u32,
    interval: Duration,
}

impl RateLimiter {
    pub fn new(burst: u32, interval: Duration) -> Self {
        let bucket =
            Mutex::new(Bucket { tokens: burst, counted_to: Instant::now(), has_timekeeper: false });
        Self { bucket, vacancy: Condvar::new(), burst, interval }
    }

    pub fn try_acquire(&self) -> bool {
        self.take(&mut self.bucket.lock().unwrap()).is_ok()
    }

    pub fn acquire(&self) {
        let mut bucket = self.bucket.lock().unwrap();
        let mut keeps_time = false;
        while let Err(wait) = self.take(&mut bucket) {
            if keeps_time || !bucket.has_timekeeper {
                (keeps_time, bucket.has_timekeeper) = (true, true);
                drop(bucket);
                thread::sleep(wait);
                bucket = self.bucket.lock().unwrap();
            } else {
                bucket = self.vacancy.wait(bucket).unwrap();
            }
        }
        if keeps_time {
            bucket.has_timekeeper = false;
            self.vacancy.notify_one();
        }
    }

    fn take(&self, bucket: &mut Bucket) -> Result<(), Duration> {
        let now = Instant::now();
        self.refill(bucket, now);
        if bucket.tokens == 0 {
            return Err(bucket.counted_to + self.interval - now);
        }
        bucket.tokens -= 1;
        Ok(())
    }

    fn refill(&self, bucket: &mut Bucket, now: Instant) {
        let earned = (now - bucket.counted_to).as_nanos() / self.interval.as_nanos();
        let earned = u32::try_from(earned).unwrap_or(u32::MAX);
        if earned >= self.burst - bucket.tokens {
            (bucket.tokens, bucket.counted_to) = (self.burst, now);
        } else {
            bucket.tokens += earned;
            bucket.counted_to += self.interval * earned;
        }
    }
}
