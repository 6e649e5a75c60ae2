//! Many seeded scenes, judged from outside.

use std::collections::BTreeSet;

use camera_kit::director::{Director, Screenplay};
use camera_kit::glam::Vec3;
use camera_kit::*;

use super::checker::{Verdict, judge};
use super::scenes::{Moment, Scene, scene};
use crate::support::*;

/// The default rig, run by a director with the default screenplay.
#[derive(Clone)]
struct Crew {
    cameras: Manager,
    director: Director,
}

impl Crew {
    fn new() -> Self {
        let cameras = Manager::new(default_rig());
        let director = Director::new(Screenplay::default(), &cameras).unwrap();
        Self { cameras, director }
    }

    fn shoot(&mut self, stage: &Stage, moment: &Moment) -> RenderCamera {
        let frame = Frame::new(moment.dt, &moment.actors);
        let world = stage.world();
        if let Some(cue) = moment.cue {
            self.director.cue(cue).unwrap();
        }
        let request = self.director.direct(&frame, &world, &self.cameras).unwrap();
        self.cameras.request(request).unwrap();
        self.cameras.update(&frame, &world)
    }

    fn film(&mut self, stage: &Stage, moments: &[Moment]) -> Vec<RenderCamera> {
        moments
            .iter()
            .map(|moment| self.shoot(stage, moment))
            .collect()
    }
}

#[test]
fn a_thousand_talks_and_fights_in_cluttered_rooms_keep_the_rules() {
    let mut total = Verdict::default();
    for seed in 0..1000 {
        let Scene { stage, moments } = scene(seed);
        let views = Crew::new().film(&stage, &moments);
        let verdict = judge(&stage, &moments, &views);
        assert_eq!(verdict.broken_rules, [], "seed {seed}");
        total += verdict;
    }

    let speaker = total.speaker.percent();
    let player = total.player.percent();
    let enemy = total.enemy.percent();
    println!("{total:?}\nseen: speaker {speaker:.2}%, player {player:.2}%, enemy {enemy:.2}%");
    assert_over(speaker, 99.0);
    assert_over(player, 99.5);
    assert_over(enemy, 97.0);
    assert!(total.cuts > 2000);
    assert!(total.pops < 20);
}

/// Looks at the subject from 3 m away, whatever is there, and jumps to a new angle at every cue.
fn film_without_rules(moments: &[Moment], seed: u64) -> Vec<RenderCamera> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut yaw = 0.0;
    let mut views = Vec::new();
    for moment in moments {
        if moment.cue.is_some() {
            yaw += between(&mut random, -2.0, 2.0);
        }
        let head = moment.head(moment.subject);
        let eye = head + Horizon::default().heading(yaw) * 3.0;
        let pose = Pose::looking_at(eye, head, Vec3::Y);
        views.push(RenderCamera::new(pose, Lens::default()));
    }
    views
}

#[test]
fn the_checker_catches_a_director_who_knows_no_rules() {
    let mut total = Verdict::default();
    for seed in 0..30 {
        let Scene { stage, moments } = scene(seed);
        total += judge(&stage, &moments, &film_without_rules(&moments, seed));
    }

    let rules: BTreeSet<_> = total
        .broken_rules
        .iter()
        .map(|broken| broken.rule)
        .collect();
    let every_rule = [
        "clipping",
        "crossed line",
        "cut in a fight",
        "jump cut",
        "short shot",
    ];
    assert_eq!(rules, BTreeSet::from(every_rule));
    assert_under(total.speaker.seen as f32 / total.speaker.frames as f32, 0.9);
}

#[test]
fn a_director_that_is_cloned_and_rewound_makes_the_same_film() {
    for seed in 0..6 {
        let Scene { stage, moments } = scene(seed);
        let (opening, rest) = moments.split_at(200);
        let mut crew = Crew::new();
        crew.film(&stage, opening);

        let mut clone = crew.clone();
        assert_eq!(clone.film(&stage, rest), crew.film(&stage, rest));
    }
}

#[test]
fn only_frames_that_change_shot_allocate() {
    for seed in 0..6 {
        let Scene { stage, moments } = scene(seed);
        let mut crew = Crew::new();
        for moment in &moments {
            let allocations = allocation_counter::measure(|| {
                crew.shoot(&stage, moment);
            });
            let mut events = crew.cameras.events().iter();
            let changed_shot = events.any(|event| matches!(event, Event::Activated(_)));
            if !changed_shot {
                assert_eq!(allocations.count_total, 0, "seed {seed}");
            }
        }
    }
}
