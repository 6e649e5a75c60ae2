//! Requests whose priorities are equal, or the extreme integers.

use camera_kit::*;

use crate::support::*;

fn game(camera: &str, priority: i32) -> Request {
    Request::new(camera).with_priority(Tier::Game, priority)
}

/// Requests, each kind in the order in which they are made.
#[derive(Default)]
struct Contest {
    each_frame: Vec<Request>,
    persistent: Vec<Request>,
}

impl Contest {
    fn each_frame(mut self, request: Request) -> Self {
        self.each_frame.push(request);
        self
    }

    fn persistent(mut self, request: Request) -> Self {
        self.persistent.push(request);
        self
    }

    /// Asserts that `winner` is alone on the stack in frame after frame.
    #[track_caller]
    fn assert_won_by(self, winner: &str) {
        let mut play = Play::new("follow");
        play.request = None;
        for (index, request) in self.persistent.into_iter().enumerate() {
            let name = format!("request {index}");
            play.cameras.request_persistent(&name, request).unwrap();
        }
        for _ in 0..5 {
            for request in &self.each_frame {
                play.cameras.request(*request).unwrap();
            }
            play.step(1.0 / HZ);
            assert_eq!(play.cameras.active(), winner);
            assert_eq!(play.cameras.layers().count(), 1);
        }
    }
}

#[test]
fn of_equal_requests_the_later_wins() {
    Contest::default()
        .each_frame(game("stick", 0))
        .each_frame(game("aim", 0))
        .assert_won_by("aim");
    Contest::default()
        .each_frame(game("aim", 0))
        .each_frame(game("stick", 0))
        .assert_won_by("stick");
    Contest::default()
        .persistent(game("stick", 0))
        .persistent(game("aim", 0))
        .assert_won_by("aim");
}

#[test]
fn a_persistent_request_beats_an_equal_one_that_is_made_each_frame() {
    Contest::default()
        .each_frame(game("aim", 0))
        .persistent(game("stick", 0))
        .assert_won_by("stick");
}

#[test]
fn extreme_priorities_keep_their_order_and_their_tier() {
    Contest::default()
        .each_frame(game("aim", i32::MAX))
        .each_frame(game("stick", i32::MIN))
        .assert_won_by("aim");
    Contest::default()
        .each_frame(Request::new("aim").with_priority(Tier::Designer, i32::MIN))
        .each_frame(game("stick", i32::MAX))
        .assert_won_by("aim");
    Contest::default()
        .each_frame(game("aim", i32::MIN))
        .assert_won_by("aim");
}
