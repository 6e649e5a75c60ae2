//! What is drawn.

use crate::{Summary, demo};

#[derive(Clone, Copy)]
struct Picture<'a> {
    rgb: &'a [u8],
    corner: [usize; 2],
}

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;

fn screenshot(options: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    Summary::of(
        demo(&format!("--autoplay --no-help {options} --screenshot"))
            .arg(&path)
            .output()
            .unwrap(),
    );
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()))
        .read_info()
        .unwrap();
    let mut rgb = vec![0; 3 * WIDTH * HEIGHT];
    assert_eq!(
        reader.next_frame(&mut rgb).unwrap().buffer_size(),
        rgb.len()
    );
    rgb
}

impl<'a> Picture<'a> {
    /// The part of a screenshot that starts at `corner`.
    fn at(rgb: &'a [u8], corner: [usize; 2]) -> Self {
        Self { rgb, corner }
    }

    fn pixel(&self, x: usize, y: usize) -> [i32; 3] {
        [0, 1, 2].map(|channel| {
            self.rgb[3 * ((self.corner[1] + y) * WIDTH + self.corner[0] + x) + channel].into()
        })
    }

    fn blueness(&self, x: usize, y: usize) -> i32 {
        self.pixel(x, y)[2] - self.pixel(x, y)[0]
    }
}

/// How many pixels right and down each distinct patch of `left` is found in `right`. Both are `size` large.
fn parallaxes(left: Picture, right: Picture, size: [usize; 2]) -> Vec<[isize; 2]> {
    const PATCH: usize = 16;
    const REACH: [isize; 2] = [24, 3];
    let mut found = Vec::new();
    for (x, y) in (32..size[0] - 48)
        .step_by(12)
        .flat_map(|x| (64..size[1] - 24).step_by(12).map(move |y| (x, y)))
    {
        let difference = |other: Picture, [dx, dy]: [isize; 2]| -> i32 {
            let pixels = (0..PATCH * PATCH).map(|i| (x + i % PATCH, y + i / PATCH));
            pixels
                .map(|(x, y)| {
                    (left.pixel(x, y)[1]
                        - other.pixel(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))[1])
                        .abs()
                })
                .sum()
        };
        let shifts =
            || (-REACH[0]..=REACH[0]).flat_map(|dx| (-REACH[1]..=REACH[1]).map(move |dy| [dx, dy]));
        // A flat patch or a straight edge matches itself in many places, and so says nothing.
        if shifts()
            .filter(|[dx, dy]| *dy != 0 || dx.abs() > 1)
            .any(|shift| difference(left, shift) < 600)
        {
            continue;
        }
        // One that straddles two depths matches nowhere, or as well in one place as in another.
        let mut ranked: Vec<_> = shifts()
            .map(|shift| (difference(right, shift), shift))
            .collect();
        ranked.sort_unstable();
        let (least, best) = ranked[0];
        let rivalled = ranked.iter().any(|(other, shift)| {
            (shift[0].abs_diff(best[0]) > 1 || shift[1] != best[1]) && *other < 2 * least + 100
        });
        found.extend((least < 150 && !rivalled).then_some(best));
    }
    found
}

#[test]
fn a_screenshot_shows_the_sky_the_ground_and_the_player() {
    let rgb = screenshot("--frames 60");
    let picture = Picture::at(&rgb, [0, 0]);
    assert!(
        picture.blueness(640, 14) > 20
            && picture.blueness(900, 680) < 0
            && picture.blueness(640, 410) > 60
    );
}

#[test]
fn stereo_frames_have_no_negative_and_no_vertical_parallax() {
    let side_by_side = ("side-by-side", [WIDTH / 2, 0], [WIDTH / 2, HEIGHT]);
    let top_bottom = ("top-bottom", [0, HEIGHT / 2], [WIDTH, HEIGHT / 2]);
    // In the open; aiming, with the player near; and in a corridor.
    for ((mode, second, size), frames) in [
        (side_by_side, 60),
        (top_bottom, 60),
        (side_by_side, 250),
        (side_by_side, 1130),
    ] {
        let rgb = screenshot(&format!("--stereo {mode} --frames {frames}"));
        let found = parallaxes(Picture::at(&rgb, [0, 0]), Picture::at(&rgb, second), size);
        println!("{mode}, frame {frames}: {} patches", found.len());
        assert!(
            found.len() >= 10 && found.iter().any(|[dx, _]| *dx >= 3),
            "{found:?}"
        );
        assert_eq!(
            found
                .iter()
                .filter(|[dx, dy]| *dx < 0 || *dy != 0)
                .collect::<Vec<_>>(),
            [&[0; 2]; 0]
        );
    }
}

#[test]
fn that_check_does_find_swapped_and_misaligned_eyes() {
    let (rgb, size) = (
        screenshot("--stereo side-by-side --frames 60"),
        [WIDTH / 2, HEIGHT - 8],
    );
    let found = parallaxes(
        Picture::at(&rgb, [WIDTH / 2, 1]),
        Picture::at(&rgb, [0, 0]),
        size,
    );
    assert!(
        found.iter().any(|[dx, _]| *dx < 0) && found.iter().all(|[_, dy]| *dy == 1),
        "{found:?}"
    );
}

#[test]
fn anaglyph_takes_red_from_the_left_eye_and_the_rest_from_the_right() {
    let [anaglyph, stacked] =
        ["anaglyph", "top-bottom"].map(|mode| screenshot(&format!("--stereo {mode} --frames 60")));
    let error = |channel: usize, eye: usize| -> i32 {
        let (both, one) = (
            Picture::at(&anaglyph, [0, 0]),
            Picture::at(&stacked, [0, eye * HEIGHT / 2]),
        );
        let pixels = (0..WIDTH).flat_map(|x| (0..HEIGHT / 2).map(move |y| (x, y)));
        pixels
            .map(|(x, y)| {
                ((both.pixel(x, 2 * y)[channel] + both.pixel(x, 2 * y + 1)[channel]) / 2
                    - one.pixel(x, y)[channel])
                    .abs()
            })
            .sum()
    };
    assert!(
        3 * error(0, 0) < error(0, 1)
            && 3 * error(1, 1) < error(1, 0)
            && 3 * error(2, 1) < error(2, 0)
    );
}

#[test]
fn each_player_is_in_the_middle_of_their_own_part_of_the_screen() {
    let centres: [&[[usize; 2]]; 3] = [
        &[[640, 180], [640, 540]],
        &[[640, 180], [320, 540], [960, 540]],
        &[[320, 180], [960, 180], [320, 540], [960, 540]],
    ];
    for centres in centres {
        let rgb = screenshot(&format!("--players {} --frames 40", centres.len()));
        assert!(
            centres.iter().all(|[x, y]| (x - 40..x + 40)
                .any(|x| Picture::at(&rgb, [0, 0]).blueness(x, y + 28) > 40)),
            "{} players",
            centres.len()
        );
    }
}
