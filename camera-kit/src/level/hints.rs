//! Signs that a level is not in metres with +Y up.

use camera_core::glam::Vec3;

use super::Level;

impl Level {
    /// What looks wrong with its units or its up axis, a sentence each. They are guesses, and change nothing.
    pub fn hints(&self) -> Vec<String> {
        let corners = || {
            self.triangles
                .iter()
                .map(|triangle| triangle.map(|i| self.vertices[i as usize]))
        };
        let (low, high) = corners()
            .flatten()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
                (low.min(point), high.max(point))
            });
        let size = (high - low).max(Vec3::ZERO);
        // Twice the area that faces along each axis.
        let facing: Vec3 = corners().map(|[a, b, c]| (b - a).cross(c - a).abs()).sum();
        let mut edges: Vec<_> = corners()
            .step_by(self.triangles.len() / 10_000 + 1)
            .map(|[a, b, c]| a.distance(b).min(b.distance(c)).min(c.distance(a)))
            .collect();
        edges.sort_by(f32::total_cmp);

        let mut hints = Vec::new();
        if size.max_element() > 800.0
            && edges
                .get(edges.len() / 10)
                .is_some_and(|short| *short > 3.0)
        {
            hints.push(format!(
                "it is {:.0} across with no small detail, so it may be in centimetres; if so, give a scale of 0.01",
                size.max_element()
            ));
        }
        // A lone wall is flat along Z too, but has no depth at all.
        if size.z > 0.0 && facing.z > 1.2 * facing.y && size.z < 0.7 * size.x.min(size.y) {
            hints.push("it is flattest along Z, so it may be lying on its side; if so, give Z as its up axis".into());
        }
        hints
    }
}
