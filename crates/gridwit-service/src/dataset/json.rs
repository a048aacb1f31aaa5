//! JSON objects as records: one a line, spread over several, or in an array.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use gridwit::ReadError;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::columns::Columns;
use super::layout::{Layout, Naming};
use super::record::{FieldSpan, Fields, Record, Strings};

/// What may stand around the objects.
pub(super) const BETWEEN: [char; 5] = [' ', '\t', ',', '[', ']'];

/// Finds where each object ends, and leaves the rest to serde. A broken one so costs only itself.
#[derive(Debug)]
pub(super) struct Objects {
    columns: Columns,
    /// The object so far, and how many of its braces are open.
    open: Option<(Fields, usize)>,
    /// The layout of the latest record.
    layout: Option<Arc<Layout>>,
}

impl Objects {
    pub(super) fn new(columns: &Columns) -> Self {
        Self { columns: columns.clone(), open: None, layout: None }
    }

    /// The bytes of the object that is open.
    pub(super) fn held(&self) -> usize {
        self.open.as_ref().map_or(0, |(fields, _)| fields.source.len())
    }

    /// Takes one more line, and gives `found` each record that it ends.
    pub(super) fn push(&mut self, number: usize, line: &str, mut found: impl FnMut(Record)) {
        // An object within the open one is indented further. Any other shows that it was cut short.
        let begins_next = |(open, _): &(Fields, usize)| {
            line.trim_start().starts_with('{')
                && line.len() - line.trim_start().len() <= open.indent
        };
        if self.open.as_ref().is_some_and(begins_next) {
            self.abandon().into_iter().for_each(&mut found);
        }
        let (mut rest, mut indent) = (line, 0);
        loop {
            let (mut fields, mut depth) = match self.open.take() {
                Some((fields, depth)) => (Fields { source: fields.source + "\n", ..fields }, depth),
                None => {
                    let start = rest.trim_start_matches(BETWEEN);
                    if start.is_empty() || (indent > 0 && start.starts_with(['#', '/', ';'])) {
                        return;
                    } else if !start.starts_with('{') {
                        let source = rest.to_owned();
                        let fields = Fields { line: number, indent, source, ..Fields::default() };
                        return found(self.record(fields));
                    }
                    (indent, rest) = (indent + rest.len() - start.len(), start);
                    (Fields { line: number, indent, ..Fields::default() }, 0)
                }
            };
            let mut strings = Strings::default();
            let end = rest.bytes().position(|byte| {
                if !strings.holds(byte) {
                    depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
                }
                depth == 0
            });
            let (text, after) = rest.split_at(end.map_or(rest.len(), |end| end + 1));
            fields.source.push_str(text);
            if end.is_none() {
                self.open = Some((fields, depth));
                return;
            }
            found(self.record(fields));
            (indent, rest) = (indent + text.chars().count(), after);
        }
    }

    /// Gives up the object that is open, if there is one.
    pub(super) fn abandon(&mut self) -> Option<Record> {
        let (fields, _) = self.open.take()?;
        let error = fields.place(ReadError::at_line(1, "this bracket is never closed"), 0..1);
        Some(Record { fields, layout: None, fault: Some(error) })
    }

    fn record(&mut self, mut fields: Fields) -> Record {
        let members = match serde_json::from_str(&fields.source) {
            Ok(Members(members)) => members,
            Err(error) => {
                // Without a column to find, the game's reader may know the form: a Python dictionary.
                let fault = self.columns.specs().next().map(|_| syntax_fault(&fields, &error));
                return Record { fields, layout: None, fault };
            }
        };
        let names = members.iter().map(|(Text(name), _)| name);
        let known = self.layout.take().filter(|layout| layout.names.iter().eq(names.clone()));
        let layout = known.unwrap_or_else(|| {
            let names = names.map(|name| name.to_string()).collect();
            Arc::new(Layout::new(names, Naming::Keys, &self.columns))
        });
        fields.values.reserve(fields.source.len());
        fields.spans.reserve(members.len());
        for (_, json) in &members {
            let json = json.get();
            let string = json.starts_with('"').then(|| serde_json::from_str(json).ok()).flatten();
            let (start, at) =
                (fields.values.len(), json.as_ptr().addr() - fields.source.as_ptr().addr());
            fields.values.push_str(string.as_ref().map_or(json, |Text(text)| text));
            let (source, value) = (at..at + json.len(), start..fields.values.len());
            fields.spans.push(FieldSpan { source, value, is_json: string.is_none() });
        }
        Record { fields, layout: Some(Arc::clone(self.layout.insert(layout))), fault: None }
    }
}

fn syntax_fault(fields: &Fields, error: &serde_json::Error) -> ReadError {
    let above = fields.source.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    fields.place(ReadError::at_line(1, format!("this is no JSON object: {cause:.100}")), at..at + 1)
}

/// A string that is borrowed unless it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's keys in their order, each with its value as it was written.
pub(super) struct Members<'a>(Vec<(Text<'a>, &'a RawValue)>);

impl Members<'_> {
    /// The value of `key` as a cell: a string's text, nothing for `null`, or else JSON.
    pub(super) fn cell(&self, key: &str) -> Cow<'_, str> {
        match self.0.iter().find(|(Text(name), _)| name == key).map(|(_, json)| json.get()) {
            None | Some("null") => "".into(),
            Some(json) if !json.starts_with('"') => json.into(),
            Some(json) => serde_json::from_str(json).map_or(json.into(), |Text(text)| text),
        }
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::with_capacity(16)))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("`{`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
