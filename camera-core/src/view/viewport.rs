use glam::Vec2;

/// A rectangle of the window, in fractions of its width and height from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its top left corner.
    pub corner: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Viewport {
    /// The whole window.
    pub const FULL: Self = Self {
        corner: Vec2::ZERO,
        size: Vec2::ONE,
    };

    /// The usual layout for split screen. Two players are one above the other; with three, the lower half is shared;
    /// four have a quarter each. For any other number there are no viewports.
    pub fn split(players: usize) -> impl Iterator<Item = Self> {
        let columns_by_row: &[u8] = match players {
            1 => &[1],
            2 => &[1, 1],
            3 => &[1, 2],
            4 => &[2, 2],
            _ => &[],
        };
        let rows = columns_by_row.len() as f32;
        columns_by_row
            .iter()
            .enumerate()
            .flat_map(move |(row, &columns)| {
                let size = Vec2::new(f32::from(columns), rows).recip();
                (0..columns).map(move |column| Self {
                    corner: Vec2::new(f32::from(column), row as f32) * size,
                    size,
                })
            })
    }
}
