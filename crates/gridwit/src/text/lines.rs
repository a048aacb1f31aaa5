//! A stream of bytes as numbered lines.

use std::io::{self, BufRead, ErrorKind, Read};
use std::ops::Range;

use super::decode::Decoder;
use super::error::{Line, ReadError};
use super::fold::{characters, fold};
use crate::runtime::memory::{self, OutOfMemory};

/// The most bytes taken from the input at a time.
const CHUNK: usize = 1 << 16;
/// The memory of a longer line is given back once the line has been used.
pub(crate) const ROOM_KEPT: usize = 1 << 20;
/// What DOS programs write at the end of a file.
const END_OF_FILE_MARK: u8 = 0x1a;

/// Reads lines of UTF-8 or UTF-16 that end in LF, CRLF or CR.
///
/// It holds one line and one chunk at most, and never waits for input beyond the end of the line
/// that it returns. After an error there are no more lines.
///
/// It is public for gridwit-service alone, and no part of the crate's interface.
#[derive(Debug)]
pub struct Lines<R> {
    input: Decoder<R>,
    /// How many bytes the next read asks for. It starts low, since most inputs are one short board.
    read_size: usize,
    /// Decoded bytes; those before `start` have been returned.
    buffer: Vec<u8>,
    start: usize,
    /// How many bytes from `start` are known to hold no line ending.
    length: usize,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_return: bool,
    ended: bool,
    /// The current line, if it is not plain ASCII.
    folded: String,
    number: usize,
    limit: usize,
}

impl<R: BufRead> Lines<R> {
    /// Lines longer than `limit` bytes of UTF-8 are refused before more than that is held.
    pub fn new(input: R, limit: usize) -> Self {
        Self {
            input: Decoder::new(input),
            read_size: 256,
            buffer: Vec::new(),
            start: 0,
            length: 0,
            after_return: false,
            ended: false,
            folded: String::new(),
            number: 0,
            limit,
        }
    }

    /// How many lines have been returned.
    pub fn count(&self) -> usize {
        self.number
    }

    /// The next line, or `None` at the end of the input.
    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.next_mapped(fold)
    }

    /// The next line with its characters as they were written.
    pub fn next_verbatim(&mut self) -> Result<Option<&str>, ReadError> {
        Ok(self.next_mapped(Some)?.map(|line| line.text))
    }

    /// The text that has arrived and was in no line yet, and whether it is all that will come.
    pub fn unread(&self) -> (&[u8], bool) {
        (&self.buffer[self.start..], self.ended)
    }

    /// Asks for whole chunks from the start, so that [`unread`](Self::unread) shows many lines.
    #[must_use]
    pub fn eager(self) -> Self {
        Self { read_size: CHUNK, ..self }
    }

    fn next_mapped(
        &mut self,
        map: impl Fn(char) -> Option<char>,
    ) -> Result<Option<Line<'_>>, ReadError> {
        while !self.is_ready() {
            if !self.read_more()? {
                return Err(self.give_up("reading timed out"));
            }
        }
        let Some(range) = self.take_line()? else { return Ok(None) };
        self.number += 1;
        let bytes = &self.buffer[range];
        let bytes = bytes.strip_suffix(&[END_OF_FILE_MARK]).unwrap_or(bytes);
        let text = match std::str::from_utf8(bytes) {
            Ok(text) if text.is_ascii() => text,
            other => {
                // A byte that is not UTF-8 becomes two.
                let needed = bytes.len() * if other.is_ok() { 1 } else { 2 };
                self.folded.clear();
                if self.folded.try_reserve(needed).is_err() {
                    let lack = OutOfMemory { needed: needed as u64 };
                    return Err(ReadError::out_of_memory(self.number, lack));
                }
                self.folded.extend(characters(bytes).filter_map(map));
                &self.folded
            }
        };
        Ok(Some(Line::new(self.number, text)))
    }

    /// Whether the next line can be had without reading any more.
    pub fn is_ready(&mut self) -> bool {
        if self.after_return && self.start < self.buffer.len() {
            self.after_return = false;
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
        let unseen = &self.buffer[self.start + self.length..];
        let found = memchr::memchr3(b'\n', b'\r', 0, unseen);
        self.length += found.unwrap_or(unseen.len());
        found.is_some() || self.ended || self.length > self.limit
    }

    /// Whether every byte that has arrived was in a line already returned.
    pub(crate) fn is_drained(&self) -> bool {
        self.start == self.buffer.len()
    }

    /// Waits for one more chunk of input. Returns false if the input timed out instead.
    pub fn read_more(&mut self) -> Result<bool, ReadError> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let held = self.buffer.len();
        if held < CHUNK {
            self.buffer.shrink_to(ROOM_KEPT);
            self.folded.clear();
            self.folded.shrink_to(ROOM_KEPT);
        }
        if let Err(lack) = memory::reserve(&mut self.buffer, self.read_size) {
            return Err(ReadError::out_of_memory(self.give_up("").line(), lack));
        }
        self.buffer.resize(held + self.read_size, 0);
        let read = self.input.read(&mut self.buffer[held..]);
        self.buffer.truncate(held + read.as_ref().map_or(0, |&length| length));
        match read {
            Ok(0) => self.ended = true,
            Ok(length) => self.read_size = self.read_size.max(4 * length).min(CHUNK),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::TimedOut => return Ok(false),
            Err(error) => return Err(self.give_up(&format!("reading failed: {error}"))),
        }
        Ok(true)
    }

    /// Steps over the line that [`is_ready`](Self::is_ready) found.
    fn take_line(&mut self) -> Result<Option<Range<usize>>, ReadError> {
        let line = self.start..self.start + std::mem::take(&mut self.length);
        if line.len() > self.limit {
            let message = format!("this line is longer than the limit of {} bytes", self.limit);
            return Err(self.give_up(&message).over_limit());
        }
        match self.buffer.get(line.end) {
            Some(0) => {
                Err(self
                    .give_up("this is not text in UTF-8 or UTF-16; save it as plain text or CSV"))
            }
            Some(&ending) => {
                self.after_return = ending == b'\r';
                self.start = line.end + 1;
                Ok(Some(line))
            }
            None => {
                self.start = line.end;
                Ok((!line.is_empty()).then_some(line))
            }
        }
    }

    /// Ends the input with a fault on the line that was being read.
    fn give_up(&mut self, message: &str) -> ReadError {
        (self.ended, self.start, self.length, self.buffer) = (true, 0, 0, Vec::new());
        ReadError::at_line(self.number + 1, message)
    }
}

/// The rest of the input, as UTF-8, for another reader to go on with.
impl<R: BufRead> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = match self.unread() {
                ([], false) => self.input.read(buffer)?,
                (mut unread, _) => {
                    let length = unread.read(buffer)?;
                    self.start += length;
                    length
                }
            };
            if !(length > 0 && std::mem::take(&mut self.after_return) && buffer[0] == b'\n') {
                return Ok(length);
            }
            buffer.copy_within(1..length, 0);
            if length > 1 {
                return Ok(length - 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    fn read(input: impl BufRead) -> Result<Vec<String>, ReadError> {
        let mut lines = Lines::new(input, 40);
        let mut all = Vec::new();
        while let Some(line) = lines.next_line()? {
            all.push(line.text.to_owned());
            assert_eq!(line.number, all.len());
        }
        Ok(all)
    }

    #[test]
    fn every_encoding_and_ending_reads_alike_however_it_is_cut() {
        for mark in ["", "\u{feff}"] {
            for ending in ["\n", "\r\n", "\r"] {
                let text = format!("{mark}a😀{ending}{ending}１，２\u{3000}│{ending}z");
                let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [text.into_bytes(), little, big] {
                    for chunk in [1, 2, 3, 100] {
                        let lines = read(BufReader::with_capacity(chunk, &bytes[..]));
                        assert_eq!(lines.unwrap(), ["a😀", "", "1,2 │", "z"]);
                    }
                }
            }
        }
    }

    #[test]
    fn short_and_old_files_are_read() {
        assert_eq!(read(&b""[..]).unwrap(), [""; 0]);
        assert_eq!(read(&b"\xff\xfe"[..]).unwrap(), [""; 0]);
        assert_eq!(read(&b"1\0"[..]).unwrap(), ["1"]);
        assert_eq!(read(&b"\xef\xbb\xbf1\xa02"[..]).unwrap(), ["1 2"]);
        assert_eq!(read(&b"."[..]).unwrap(), ["."]);
        assert_eq!(read(&b"caf\xe9\xa01\r\n2\x1a"[..]).unwrap(), ["café 1", "2"]);
    }

    #[test]
    fn endless_lines_and_binary_data_are_refused() {
        let endless = read(BufReader::new(b"1\n".chain(io::repeat(b'7')))).unwrap_err();
        assert_eq!((endless.line(), endless.message().contains("limit of 40")), (2, true));
        let binary = read(BufReader::new(io::repeat(0))).unwrap_err();
        assert!(binary.message().contains("not text"));
    }
}
