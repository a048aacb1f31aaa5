//! Picture files as pixels. Every picture that gridwit reads is decoded here.

use std::io::{Cursor, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, ImageDecoder, ImageReader};

/// The most pixels in a picture: as many as 8192 by 8192.
const MOST_PIXELS: u64 = 1 << 26;
/// The most bytes in a picture's file. Plain PBM takes two for each pixel.
const LARGEST_FILE: u64 = 1 << 28;
/// How a `data:` URL of a picture begins. JSON can hold a binary file in no other way.
const DATA_URL: &[u8] = b"data:image/";

/// How many bytes [`is_picture`] needs of a file that begins with `first`; 0 if it is no picture.
pub(crate) fn signature_length(first: u8) -> usize {
    match first {
        0x89 => 4,
        b'P' => 3,
        b'd' => DATA_URL.len(),
        _ => 0,
    }
}

/// Whether `head` begins a PNG, a PBM, PGM or PPM, or a `data:` URL.
pub(crate) fn is_picture(head: &[u8]) -> bool {
    let is_netpbm = matches!(head, [b'P', b'1'..=b'6', space, ..] if space.is_ascii_whitespace());
    is_netpbm || head.starts_with(b"\x89PNG") || head.starts_with(DATA_URL)
}

/// The picture in `input`, turned as its camera says, or why it cannot be read. One that is too
/// large is refused by its header.
pub(crate) fn decode(input: impl Read) -> Result<DynamicImage, String> {
    let unreadable =
        |cause: &dyn std::fmt::Display| format!("this picture cannot be read: {cause}");
    let mut file = Vec::new();
    input.take(LARGEST_FILE + 1).read_to_end(&mut file).map_err(|error| unreadable(&error))?;
    if file.len() as u64 > LARGEST_FILE {
        return Err(format!("this picture's file is over the limit of {LARGEST_FILE} bytes"));
    }
    if file.starts_with(DATA_URL) {
        let data = file.splitn(2, |&byte| byte == b',').nth(1).unwrap_or_default();
        file = BASE64_STANDARD.decode(data.trim_ascii()).map_err(|error| unreadable(&error))?;
    }
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format();
    let decoder = reader.map_err(|error| unreadable(&error))?.into_decoder();
    let mut decoder = decoder.map_err(|error| unreadable(&error))?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(format!("this picture has {width} by {height} pixels, over the limit of 2^26"));
    }
    let orientation = decoder.orientation().map_err(|error| unreadable(&error))?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| unreadable(&error))?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
