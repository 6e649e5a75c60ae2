//! A map of a storey, with what was covered and where the trouble is.

use anyhow::Result;
use camera_kit::glam::{IVec2, Vec2, Vec3};

use super::findings::Findings;
use super::image::{self, Rgba};
use super::storeys::Storey;
use crate::audit::ground::Node;
use crate::audit::spots::{FEATURED_SPOTS, SPOT_RADIUS, Spot};

/// The most pixels along a map's longer side.
const MAX_PIXELS: i32 = 900;
/// How many of the worst spots are marked. Those that aren't featured are plain dots.
const MARKED_SPOTS: usize = 10 * FEATURED_SPOTS;

const BACKDROP: Rgba = [128, 128, 128, 30];
const COVERED: Vec3 = Vec3::new(110.0, 180.0, 245.0);
const NOT_COVERED: Vec3 = Vec3::new(205.0, 205.0, 205.0);
/// The brightness of a storey's lowest floor. It rises to 1 at the highest.
const LOWEST_BRIGHTNESS: f32 = 0.75;
/// The fewest metres that the range of brightness stands for, so that a flat storey looks flat.
const MIN_SHADED_RISE: f32 = 1.0;

// These sizes are percentages of the map's longer side.
const MARGIN: f32 = 3.0;
const FEATURED_RADIUS: f32 = 2.4;
const DOT_RADIUS: f32 = 0.8;
const FONT_SIZE: f32 = 3.0;

/// Draws a storey as SVG, seen from above with -Z at the top.
pub fn draw(findings: &Findings, storey: &Storey) -> Result<String> {
    let layout = Layout::around(&findings.storeys);
    let image = floor_image(&layout, findings, storey)?;
    let marks = spot_marks(findings, &layout, storey);

    let width = layout.size.x as f32;
    let height = layout.size.y as f32;
    let margin = layout.percent(MARGIN);
    let corner = -margin;
    let outer_width = width + 2.0 * margin;
    let outer_height = height + 2.0 * margin;
    let view_box = format!("{corner} {corner} {outer_width} {outer_height}");
    let floor = format!(r#"<image width="{width}" height="{height}" href="{image}"/>"#);
    Ok(format!(
        r#"<svg class="map" role="img" aria-label="Map" viewBox="{view_box}">{floor}{marks}</svg>"#
    ))
}

/// The width of the floor that the maps show, in metres.
pub fn width(findings: &Findings) -> f32 {
    let layout = Layout::around(&findings.storeys);
    (layout.size.x * layout.cells_per_pixel) as f32 * findings.coverage.ground.spacing()
}

/// How the ground's cells map to pixels. It is the same for every storey, so the maps line up.
struct Layout {
    first_cell: IVec2,
    cells_per_pixel: i32,
    /// In pixels.
    size: IVec2,
}

impl Layout {
    fn around(storeys: &[Storey]) -> Self {
        let mut min = IVec2::MAX;
        let mut max = IVec2::MIN;
        for node in storeys.iter().flat_map(|storey| &storey.nodes) {
            min = min.min(node.cell);
            max = max.max(node.cell);
        }
        let cells_per_pixel = (max - min).max_element() / MAX_PIXELS + 1;
        Self {
            first_cell: min,
            cells_per_pixel,
            size: (max - min) / cells_per_pixel + 1,
        }
    }

    fn pixel_index(&self, cell: IVec2) -> usize {
        let pixel = (cell - self.first_cell) / self.cells_per_pixel;
        (pixel.y * self.size.x + pixel.x) as usize
    }

    /// Where a mark on a cell goes, in pixels.
    fn centre_of(&self, cell: IVec2) -> Vec2 {
        (cell - self.first_cell).as_vec2() / self.cells_per_pixel as f32 + 0.5
    }

    /// A percentage of the longer side, in pixels.
    fn percent(&self, percent: f32) -> f32 {
        percent * (self.size.max_element() as f32 / 100.0)
    }
}

/// The floor of `storey` over a faint outline of all the others, as a URI.
fn floor_image(layout: &Layout, findings: &Findings, storey: &Storey) -> Result<String> {
    let mut pixels = vec![Rgba::default(); (layout.size.x * layout.size.y) as usize];
    for node in findings.coverage.ground.playable_nodes() {
        pixels[layout.pixel_index(node.cell)] = BACKDROP;
    }
    for node in &storey.nodes {
        pixels[layout.pixel_index(node.cell)] =
            floor_colour(node, storey, findings.coverage.covers(node));
    }
    image::data_uri(layout.size.as_uvec2(), &pixels)
}

fn floor_colour(node: &Node, storey: &Storey, is_covered: bool) -> Rgba {
    let rise = node.feet.y - storey.lowest;
    let full_rise = (storey.highest - storey.lowest).max(MIN_SHADED_RISE);
    let brightness = LOWEST_BRIGHTNESS + (1.0 - LOWEST_BRIGHTNESS) * rise / full_rise;
    let base = if is_covered { COVERED } else { NOT_COVERED };
    let colour = base * brightness;
    [colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX]
}

/// The marks of the spots on this storey. The worst is drawn last, on top.
fn spot_marks(findings: &Findings, layout: &Layout, storey: &Storey) -> String {
    let dots = findings
        .results
        .spots
        .ranked()
        .iter()
        .take(MARKED_SPOTS)
        .map(|spot| (spot, None));
    let numbered = findings
        .featured
        .iter()
        .rev()
        .map(|featured| (featured.spot, Some(featured.rank)));
    let mut marks = String::new();
    for (spot, rank) in dots.chain(numbered) {
        if let Some(node) = floor_at(spot, findings)
            && (storey.lowest..=storey.highest).contains(&node.feet.y)
        {
            marks += &spot_mark(spot, rank, node.cell, layout);
        }
    }
    marks
}

/// The floor that is nearest to a spot, which may be in the air or on a lift.
fn floor_at<'a>(spot: &Spot, findings: &Findings<'a>) -> Option<&'a Node> {
    let ground = findings.coverage.ground;
    let near = ground.nearest_node(spot.feet(), SPOT_RADIUS * spot.worst().row.height);
    Some(ground.node(near.or_else(|| ground.nearest_node(spot.feet(), f32::MAX))?))
}

/// A dot or, for a featured spot, a numbered link to its section.
fn spot_mark(spot: &Spot, rank: Option<usize>, cell: IVec2, layout: &Layout) -> String {
    let Vec2 { x, y } = layout.centre_of(cell);
    let class = if spot.worst().fault.is_mild() {
        "mild"
    } else {
        "bad"
    };
    let circle = |radius_percent: f32| {
        let radius = layout.percent(radius_percent);
        format!(r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}"/>"#)
    };
    let Some(rank) = rank else {
        return circle(DOT_RADIUS);
    };
    let disc = circle(FEATURED_RADIUS);
    let font_size = layout.percent(FONT_SIZE);
    let number = format!(r#"<text x="{x}" y="{y}" font-size="{font_size}">{rank}</text>"#);
    format!(r##"<a href="#place-{rank}">{disc}{number}</a>"##)
}
