//! What must not drift, linger or pile up.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

fn film(cameras: &mut Manager, camera: &str, feet: Vec3) -> Vec3 {
    cameras
        .request(Request::new(camera).with_blend(Blend::CUT))
        .unwrap();
    let subjects = [Subject::new(PLAYER, feet)];
    cameras
        .update(&Frame::new(1.0 / HZ, &subjects), &EmptyWorld)
        .pose
        .position
}

fn manager_of(text: &str) -> Manager {
    Manager::new(parse_rig(&format!("version = 1\n{text}"), &stock_registry()).unwrap())
}

#[test]
fn a_placed_camera_stays_put_through_an_hour_of_shifts() {
    const FRAMES: u32 = 216_000;
    let step = 0.11f32;
    let end = (f64::from(step) * f64::from(FRAMES)) as f32;
    let mut cameras = manager_of(&format!(
        "[cameras.gate]\ntype = 'fixed'\nposition = [{end}, 2, 5]"
    ));
    for _ in 0..FRAMES {
        cameras.shift_origin(Vec3::NEG_X * step).unwrap();
    }
    assert_under(
        film(&mut cameras, "gate", Vec3::ZERO).distance(Vec3::new(0.0, 2.0, 5.0)),
        2e-3,
    );
}

#[test]
fn a_rail_20_km_out_is_as_smooth_as_one_at_the_origin_though_the_game_recentres_every_frame() {
    let eyes_with_rail_at = |x: f32| {
        let rail = [[x, 2.0, 5.0], [x + 8.0, 3.0, 6.0], [x + 16.0, 2.0, 4.0]];
        let mut cameras = manager_of(&format!(
            "[cameras.dolly]\ntype = 'spline'\nrail = {rail:?}"
        ));
        cameras.shift_origin(Vec3::NEG_X * x).unwrap();
        let ride = (0..300).map(|_| {
            cameras.shift_origin(Vec3::NEG_X * 0.043).unwrap();
            film(&mut cameras, "dolly", Vec3::ZERO)
        });
        ride.collect::<Vec<_>>()
    };
    for (near, far) in eyes_with_rail_at(0.0)
        .into_iter()
        .zip(eyes_with_rail_at(2e4))
    {
        assert_under(near.distance(far), 2e-5);
    }
}

#[test]
fn a_recorder_that_is_dropped_stops_the_journal() {
    let folder = tempfile::tempdir().unwrap();
    let mut cameras = Manager::new(default_rig());
    let first = Recorder::start(folder.path().join("first"), &mut cameras).unwrap();
    let mut second = Recorder::start(folder.path().join("second"), &mut cameras).unwrap();
    drop(first);
    film(&mut cameras, "follow", Vec3::ZERO);
    second.write(&mut cameras).unwrap();

    drop(second);
    film(&mut cameras, "follow", Vec3::ZERO);
    let counted = allocation_counter::measure(|| _ = film(&mut cameras, "follow", Vec3::ZERO));
    assert_eq!(counted.count_total, 0);
    assert_eq!(cameras.take_journal(), None);
}

#[test]
fn a_pieces_blend_rules_cover_the_rigs_outlast_a_reload_and_go_with_the_piece() {
    let plain = default_rig();
    let mut rig = plain.clone();
    rig.load_piece("cave", |rig| {
        rig.set_blend(None, Some("aim"), Blend::new(7.0))?;
        rig.set_blend(Some("follow"), Some("orbit"), Blend::new(8.0))?;
        rig.set_blend(None, None, Blend::new(9.0))
    })
    .unwrap();
    rig.reload(&plain);
    let times = ["aim", "orbit", "pan"].map(|to| rig.blend("follow", to).time);
    assert_eq!(times, [7.0, 8.0, 9.0]);

    rig.unload_piece("cave").unwrap();
    assert!(rig.blend_rules().eq(plain.blend_rules()));
    assert_eq!(rig.default_blend(), plain.default_blend());
}

fn read_track(text: &str) -> Result<Vec<TrackRow>, FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), text).unwrap();
    Track::open(file.path())?.collect()
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text_in_a_track_and_reads_back_with_every_column() {
    for name in ["=1+1", "+x", "-x", "@SUM(A1)", "'=x", "'quoted", "it's"] {
        let mut row = TrackRow::new(0.0, 0.0, Vec3::NEG_X);
        row.request = name.into();
        row.event = name.into();
        row.mouse.x = -40.0;
        row.move_stick.y = 1.0;
        row.grounded = Some(false);
        row.level_time = Some(2.5);
        let line = row.to_string();
        let cell = line.split(',').nth(7).unwrap();
        assert!(!cell.starts_with(['=', '+', '-', '@']), "{cell}");
        assert_eq!(
            read_track(&format!("{}\n{line}", Track::header())).unwrap(),
            [row]
        );
    }
}

#[test]
fn a_row_of_megabytes_is_refused_cheaply_and_no_error_echoes_much() {
    let commas = format!("t,x,y,z\n0,0,0,0\n{}", ",".repeat(4_000_000));
    let counted = allocation_counter::measure(|| {
        let error = read_track(&commas).unwrap_err().to_string();
        assert!(error.contains("line 3: the row is over 1 MiB"), "{error}");
    });
    assert!(counted.bytes_max < 4 * commas.len() as u64);

    let long_word = "x".repeat(500_000);
    let in_track = read_track(&format!("t,x,y,z\n0,{long_word},0,0")).unwrap_err();
    let in_rig =
        parse_rig(&format!("version = 1\n{long_word} = 1"), &stock_registry()).unwrap_err();
    for error in [in_track, in_rig] {
        assert!(error.to_string().len() < 2000);
    }
}
