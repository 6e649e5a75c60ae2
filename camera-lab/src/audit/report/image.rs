//! Images that are embedded in the page.

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use camera_kit::glam::UVec2;

pub type Rgba = [u8; 4];

/// A `data:` URI that holds the image as a PNG. The pixels are in rows, from the top.
pub fn data_uri(size: UVec2, pixels: &[Rgba]) -> Result<String> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()?
        .write_image_data(pixels.as_flattened())?;
    Ok(format!("data:image/png;base64,{}", STANDARD.encode(png)))
}
