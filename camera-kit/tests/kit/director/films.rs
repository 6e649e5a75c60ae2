//! Many seeded scenes, judged from outside.

use camera_kit::director::{Director, Screenplay};
use camera_kit::*;

use super::checker::{Verdict, add, judge};
use super::scenes::{Moment, scene};
use crate::support::*;

fn start() -> (Manager, Director) {
    let cameras = Manager::new(default_rig());
    let director = Director::new(Screenplay::default(), &cameras).unwrap();
    (cameras, director)
}

fn direct(
    (cameras, director): &mut (Manager, Director),
    stage: &Stage,
    moment: &Moment,
) -> RenderCamera {
    let (frame, world) = (Frame::new(moment.dt, &moment.actors), stage.world());
    moment
        .cue
        .into_iter()
        .for_each(|cue| director.cue(cue).unwrap());
    cameras
        .request(director.direct(&frame, &world, cameras).unwrap())
        .unwrap();
    cameras.update(&frame, &world)
}

fn film(crew: &mut (Manager, Director), stage: &Stage, moments: &[Moment]) -> Vec<RenderCamera> {
    moments
        .iter()
        .map(|moment| direct(crew, stage, moment))
        .collect()
}

#[test]
fn a_thousand_talks_and_fights_in_cluttered_rooms_keep_the_rules() {
    let mut all = Verdict::default();
    for seed in 0..1000 {
        let (stage, moments) = scene(seed);
        let verdict = judge(&stage, &moments, &film(&mut start(), &stage, &moments));
        assert_eq!(verdict.faults, [], "seed {seed}");
        add(&mut all.talk, verdict.talk);
        add(&mut all.fight, verdict.fight);
        add(&mut all.duel, verdict.duel);
        (all.cuts, all.pops) = (all.cuts + verdict.cuts, all.pops + verdict.pops);
    }
    let [speaker, player, enemy] =
        [all.talk, all.fight, all.duel].map(|[of, seen]| 100.0 * seen as f32 / of as f32);
    println!("{all:?}\nseen: speaker {speaker:.2}%, player {player:.2}%, enemy {enemy:.2}%");
    assert_over(speaker, 99.0);
    assert_over(player, 98.0);
    assert_over(enemy, 75.0);
    assert!(all.cuts > 2000 && all.pops < 20);
}

#[test]
fn the_checker_catches_a_director_who_knows_no_rules() {
    let (mut broken, mut talk) = (std::collections::BTreeSet::new(), [0; 2]);
    for seed in 0..30 {
        let ((stage, moments), mut random) = (scene(seed), fastrand::Rng::with_seed(seed));
        let mut yaw = 0.0;
        let mut shoot = |moment: &Moment| {
            let head = moment.actors[moment.subject].head_or_default(glam::Vec3::Y);
            yaw += moment.cue.map_or(0.0, |_| between(&mut random, -2.0, 2.0));
            RenderCamera::new(
                Pose::looking_at(
                    head + Horizon::default().heading(yaw) * 3.0,
                    head,
                    glam::Vec3::Y,
                ),
                Lens::default(),
            )
        };
        let verdict = judge(
            &stage,
            &moments,
            &moments.iter().map(&mut shoot).collect::<Vec<_>>(),
        );
        broken.extend(verdict.faults.iter().map(|(rule, _)| *rule));
        add(&mut talk, verdict.talk);
    }
    assert!(broken.into_iter().eq([
        "clipping",
        "crossed line",
        "cut in a fight",
        "jump cut",
        "short shot"
    ]));
    assert_under(talk[1] as f32 / talk[0] as f32, 0.9);
}

#[test]
fn a_director_that_is_cloned_and_rewound_makes_the_same_film() {
    for seed in 0..6 {
        let ((stage, moments), mut crew) = (scene(seed), start());
        film(&mut crew, &stage, &moments[..200]);
        assert_eq!(
            film(&mut crew.clone(), &stage, &moments[200..]),
            film(&mut crew, &stage, &moments[200..])
        );
    }
}

#[test]
fn only_frames_that_change_shot_allocate() {
    for seed in 0..6 {
        let ((stage, moments), mut crew) = (scene(seed), start());
        for moment in &moments {
            let counted = allocation_counter::measure(|| _ = direct(&mut crew, &stage, moment));
            let changed = crew
                .0
                .events()
                .iter()
                .any(|event| matches!(event, Event::Activated(_)));
            assert!(changed || counted.count_total == 0, "seed {seed}");
        }
    }
}
