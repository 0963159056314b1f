//! Turns: how many threads run, and who goes first.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use bayesd::work::{Rank, Turns, Work};

fn start(turns: &'static Turns, task: impl FnOnce(&Work) + Send + 'static) -> Work {
    let work = Work::until(Instant::now() + Duration::from_secs(600)).sharing(turns);
    let own = work.clone();
    turns.spawn(Rank::new(Duration::ZERO, Instant::now()), move || task(&own));
    work
}

fn turns(threads: usize) -> &'static Turns {
    Box::leak(Box::new(Turns::new(threads, tokio::runtime::Handle::current())))
}

#[tokio::test]
async fn no_more_threads_run_than_there_are_turns() {
    let turns = turns(3);
    let running = Arc::new(AtomicUsize::new(0));
    let (sender, results) = mpsc::channel();
    for _ in 0..8 {
        let running = running.clone();
        let sender = sender.clone();
        start(turns, move |work| {
            let step = |item: usize| {
                let count = running.fetch_add(1, Ordering::SeqCst) + 1;
                std::thread::sleep(Duration::from_micros(300));
                running.fetch_sub(1, Ordering::SeqCst);
                Ok((item, count))
            };
            sender.send(work.map((0..60).collect(), step).unwrap()).unwrap();
        });
    }
    for steps in results.iter().take(8) {
        assert!(steps.into_iter().enumerate().all(|(index, (item, count))| item == index && count <= 3));
    }
}

#[tokio::test]
async fn a_short_job_passes_endless_ones() {
    let turns = turns(2);
    let endless: Vec<Work> = (0..3).map(|_| start(turns, |work| while work.check().is_ok() {})).collect();
    let (sender, answer) = mpsc::channel();
    start(turns, move |_| sender.send(7).unwrap());
    let answer = answer.recv_timeout(Duration::from_secs(60));
    endless.iter().for_each(Work::stop);
    assert_eq!(answer, Ok(7));
}
