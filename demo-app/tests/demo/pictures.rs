//! What is drawn.

use std::io::Cursor;

use crate::{demo, stdout_of};

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;

#[derive(Clone, Copy)]
enum Channel {
    Red = 0,
    Green = 1,
    Blue = 2,
}

/// Red, green and blue bytes, from the top row down.
struct Screenshot(Vec<u8>);

impl Screenshot {
    fn take(options: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shot.png");
        let mut command = demo(&format!("--autoplay --no-help {options} --screenshot"));
        stdout_of(command.arg(&path));

        let file = Cursor::new(std::fs::read(path).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut rgb = vec![0; 3 * WIDTH * HEIGHT];
        let frame = reader.next_frame(&mut rgb).unwrap();
        assert_eq!(frame.buffer_size(), rgb.len());
        Self(rgb)
    }

    fn part(&self, left: usize, top: usize, width: usize, height: usize) -> Picture<'_> {
        Picture {
            rgb: &self.0,
            left,
            top,
            width,
            height,
        }
    }

    fn whole(&self) -> Picture<'_> {
        self.part(0, 0, WIDTH, HEIGHT)
    }

    fn side_by_side(&self) -> Eyes<'_> {
        Eyes {
            left: self.part(0, 0, WIDTH / 2, HEIGHT),
            right: self.part(WIDTH / 2, 0, WIDTH / 2, HEIGHT),
        }
    }

    fn top_bottom(&self) -> Eyes<'_> {
        Eyes {
            left: self.part(0, 0, WIDTH, HEIGHT / 2),
            right: self.part(0, HEIGHT / 2, WIDTH, HEIGHT / 2),
        }
    }
}

/// A part of a screenshot.
#[derive(Clone, Copy)]
struct Picture<'a> {
    rgb: &'a [u8],
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Picture<'_> {
    fn value(&self, x: usize, y: usize, channel: Channel) -> i32 {
        let pixel = (self.top + y) * WIDTH + self.left + x;
        self.rgb[3 * pixel + channel as usize].into()
    }

    fn blueness(&self, x: usize, y: usize) -> i32 {
        self.value(x, y, Channel::Blue) - self.value(x, y, Channel::Red)
    }
}

struct Eyes<'a> {
    left: Picture<'a>,
    right: Picture<'a>,
}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Shift {
    right: isize,
    down: isize,
}

impl Shift {
    const NONE: Self = Self { right: 0, down: 0 };

    /// Every shift that a patch is looked for at.
    fn all() -> impl Iterator<Item = Self> {
        (-24..=24).flat_map(|right| (-3..=3).map(move |down| Self { right, down }))
    }

    /// Whether the two are more than a pixel apart along a row, or in different rows.
    fn is_distinct_from(self, other: Self) -> bool {
        self.right.abs_diff(other.right) > 1 || self.down != other.down
    }
}

/// A square of a picture, by its top left corner.
struct Patch<'a> {
    picture: Picture<'a>,
    x: usize,
    y: usize,
}

impl Patch<'_> {
    const SIZE: usize = 16;
    /// Differences, as sums over the patch. Under the first it looks like another part of its own
    /// picture, and under the second it is the same thing in the other eye.
    const LOOKALIKE: i32 = 600;
    const MATCH: i32 = 150;
    /// Another shift rivals the best unless it differs by twice as much, and this much more.
    const RIVAL_MARGIN: i32 = 100;

    fn difference(&self, other: Picture, shift: Shift) -> i32 {
        let mut sum = 0;
        for y in self.y..self.y + Self::SIZE {
            for x in self.x..self.x + Self::SIZE {
                let other_x = x.wrapping_add_signed(shift.right);
                let other_y = y.wrapping_add_signed(shift.down);
                let here = self.picture.value(x, y, Channel::Green);
                let there = other.value(other_x, other_y, Channel::Green);
                sum += (here - there).abs();
            }
        }
        sum
    }

    /// A flat patch or a straight edge matches itself in many places, and so says nothing.
    fn is_distinctive(&self) -> bool {
        Shift::all()
            .filter(|shift| shift.is_distinct_from(Shift::NONE))
            .all(|shift| self.difference(self.picture, shift) >= Self::LOOKALIKE)
    }

    /// A patch that straddles two depths matches nowhere, or as well in one place as in another.
    fn find_in(&self, other: Picture) -> Option<Shift> {
        let scored: Vec<_> = Shift::all()
            .map(|shift| (self.difference(other, shift), shift))
            .collect();
        let &(least, best) = scored.iter().min()?;
        let has_rival = scored.iter().any(|&(difference, shift)| {
            shift.is_distinct_from(best) && difference < 2 * least + Self::RIVAL_MARGIN
        });
        if least < Self::MATCH && !has_rival {
            Some(best)
        } else {
            None
        }
    }
}

/// Where each distinctive patch of the left eye's picture is found in the right eye's.
fn parallaxes(eyes: &Eyes) -> Vec<Shift> {
    const SPACING: usize = 12;

    let picture = eyes.left;
    let mut found = Vec::new();
    // The margins leave room for the shifts, and leave out the blend stack at the top.
    for x in (32..picture.width - 48).step_by(SPACING) {
        for y in (64..picture.height - 24).step_by(SPACING) {
            let patch = Patch { picture, x, y };
            if patch.is_distinctive() {
                found.extend(patch.find_in(eyes.right));
            }
        }
    }
    found
}

#[test]
fn a_screenshot_shows_the_sky_the_ground_and_the_player() {
    let screenshot = Screenshot::take("--frames 60");
    let picture = screenshot.whole();
    assert!(picture.blueness(640, 14) > 20, "the sky");
    assert!(picture.blueness(900, 680) < 0, "the ground");
    assert!(picture.blueness(640, 410) > 60, "the player");
}

#[track_caller]
fn assert_comfortable(eyes: &Eyes) {
    let found = parallaxes(eyes);
    assert!(found.len() >= 10, "{found:?}");
    assert!(found.iter().any(|shift| shift.right >= 3), "{found:?}");
    for shift in found {
        assert!(shift.right >= 0 && shift.down == 0, "{shift:?}");
    }
}

#[test]
fn stereo_frames_have_no_negative_and_no_vertical_parallax() {
    let in_the_open = Screenshot::take("--stereo side-by-side --frames 60");
    assert_comfortable(&in_the_open.side_by_side());
    let in_the_open = Screenshot::take("--stereo top-bottom --frames 60");
    assert_comfortable(&in_the_open.top_bottom());
    let aiming_with_the_player_near = Screenshot::take("--stereo side-by-side --frames 250");
    assert_comfortable(&aiming_with_the_player_near.side_by_side());
    let in_a_corridor = Screenshot::take("--stereo side-by-side --frames 1130");
    assert_comfortable(&in_a_corridor.side_by_side());
}

#[test]
fn that_check_does_find_swapped_and_misaligned_eyes() {
    let screenshot = Screenshot::take("--stereo side-by-side --frames 60");
    let found = parallaxes(&Eyes {
        left: screenshot.part(WIDTH / 2, 1, WIDTH / 2, HEIGHT - 8),
        right: screenshot.part(0, 0, WIDTH / 2, HEIGHT - 8),
    });
    assert!(found.iter().any(|shift| shift.right < 0), "{found:?}");
    assert!(found.iter().all(|shift| shift.down == 1), "{found:?}");
}

/// How much one channel of a whole picture differs from that of a picture half as high.
fn difference_when_squeezed(whole: Picture, squeezed: Picture, channel: Channel) -> i32 {
    let mut sum = 0;
    for y in 0..squeezed.height {
        for x in 0..squeezed.width {
            let mean = (whole.value(x, 2 * y, channel) + whole.value(x, 2 * y + 1, channel)) / 2;
            sum += (mean - squeezed.value(x, y, channel)).abs();
        }
    }
    sum
}

#[test]
fn anaglyph_takes_red_from_the_left_eye_and_the_rest_from_the_right() {
    let anaglyph = Screenshot::take("--stereo anaglyph --frames 60");
    let stacked = Screenshot::take("--stereo top-bottom --frames 60");
    let Eyes { left, right } = stacked.top_bottom();
    let difference = |eye, channel| difference_when_squeezed(anaglyph.whole(), eye, channel);
    assert!(3 * difference(left, Channel::Red) < difference(right, Channel::Red));
    assert!(3 * difference(right, Channel::Green) < difference(left, Channel::Green));
    assert!(3 * difference(right, Channel::Blue) < difference(left, Channel::Blue));
}

/// Looks for a blue coat just under each of the centres, which are an x and a y.
#[track_caller]
fn assert_players_at(centres: &[[usize; 2]]) {
    let screenshot = Screenshot::take(&format!("--players {} --frames 40", centres.len()));
    let picture = screenshot.whole();
    for &[x, y] in centres {
        let has_coat = (x - 40..x + 40).any(|x| picture.blueness(x, y + 28) > 40);
        assert!(has_coat, "no player at {x}, {y}");
    }
}

#[test]
fn each_player_is_in_the_middle_of_their_own_part_of_the_screen() {
    assert_players_at(&[[640, 180], [640, 540]]);
    assert_players_at(&[[640, 180], [320, 540], [960, 540]]);
    assert_players_at(&[[320, 180], [960, 180], [320, 540], [960, 540]]);
}
