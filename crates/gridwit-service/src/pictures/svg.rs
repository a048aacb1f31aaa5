//! Writing SVG.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::scene::{Area, Colour, Mark, Scene, colours};

/// libxml2 2.9 discards what it has parsed only where one of its reads ends outside a tag, and
/// fails once it holds 10 MB. So a long tag is followed by enough spaces to hold the end of a read.
const XML_READ_SIZE: usize = 4096;

pub(super) fn write_scene(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let fills = colours(scene.accent).map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"));
    let background = Mark::Block { area: scene.area(), radius: 0, colour: scene.background };
    write_start(out, &scene.title, [scene.width, scene.height])?;
    writeln!(
        out,
        r#"<g font-family="system-ui, sans-serif" font-weight="600" text-anchor="middle" fill="{}">"#,
        fills[Colour::Ink as usize]
    )?;
    for mark in [&background].into_iter().chain(&scene.marks) {
        match *mark {
            Mark::Block { area: Area { x, y, width, height }, radius, colour } => writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{}"/>"#,
                fills[colour as usize]
            ),
            Mark::Shade { area: Area { x, y, width, height }, colour } => writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}" opacity=".33" shape-rendering="crispEdges"/>"#,
                fills[colour as usize]
            ),
            Mark::Label { area, height, ref text, colour } => {
                let (x, baseline) = (area.x + area.width / 2, area.y + (area.height + height) / 2);
                // Capitals are about three quarters as tall as their font's size.
                let size = height * 4 / 3;
                write!(out, r#"<text x="{x}" y="{baseline}" font-size="{size}""#)?;
                if colour != Colour::Ink {
                    write!(out, r#" fill="{}""#, fills[colour as usize])?;
                }
                writeln!(out, ">{text}</text>")
            }
        }?;
    }
    writeln!(out, "</g>\n</svg>")
}

/// Writes a document of `size` pixels that shows each PNG in its area.
pub(super) fn write_images(
    out: &mut impl Write,
    title: &str,
    size: [usize; 2],
    images: impl Iterator<Item = io::Result<(Area, Vec<u8>)>>,
) -> io::Result<()> {
    write_start(out, title, size)?;
    for image in images {
        let (Area { x, y, width, height }, png) = image?;
        writeln!(
            out,
            r#"<image x="{x}" y="{y}" width="{width}" height="{height}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
            BASE64_STANDARD.encode(&png)
        )?;
        if png.len() > 4 * XML_READ_SIZE {
            writeln!(out, "{:XML_READ_SIZE$}", "")?;
        }
    }
    writeln!(out, "</svg>")
}

fn write_start(out: &mut impl Write, title: &str, [width, height]: [usize; 2]) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{title}</title>"#
    )
}
