//! Hunspell's `.aff` file: the rules by which a stem's flags give its other forms.
//!
//! It is read as bytes, because a flag may be a byte that is no text in the file's encoding.

use std::borrow::Cow;
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8};
use foldhash::{HashMap, HashSet};

use crate::dictionary::list::Options;
use crate::error::quote;
use crate::{Error, Limits, Result, encoding};

pub(super) type Flag = u32;
/// In order, each once. They are shared, since any number of affixes may refer to one long alias.
pub(super) type Flags = Rc<[Flag]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Prefix,
    Suffix,
}

/// One way to change one end of a word.
pub(super) struct Affix {
    pub flag: Flag,
    pub side: Side,
    /// Whether it may be combined with an affix on the other side.
    pub crosses: bool,
    strip: String,
    add: String,
    /// The flags of the form that it makes.
    pub continuation: Flags,
    /// What the word must have at that end, from the end inwards.
    condition: Box<[CharacterSet]>,
    /// About the work of trying it.
    pub steps: usize,
}

struct CharacterSet {
    characters: Vec<char>,
    is_negated: bool,
}

#[derive(Clone, Copy)]
enum FlagForm {
    Byte,
    TwoBytes,
    Number,
    Character,
}

pub(super) struct Affixes {
    encoding: &'static Encoding,
    flag_form: FlagForm,
    /// The sets of flags that are referred to by number.
    aliases: Option<Vec<Flags>>,
    /// Each class, and whether its affixes cross.
    classes: HashMap<(Side, Flag), (bool, Vec<Affix>)>,
    /// The side that may take two affixes.
    pub double_side: Side,
    may_strip_all: bool,
    /// Characters that words are written with or without.
    ignored: Vec<char>,
    /// Replacements that turn a form into its usual spelling.
    conversions: Vec<(String, String)>,
    pub needs_affix: Option<Flag>,
    pub only_in_compound: Option<Flag>,
    pub forbidden: Option<Flag>,
    /// Marks a prefix and a suffix that are only right together.
    pub circumfix: Option<Flag>,
    /// Whether words may be joined freely, as in German.
    pub has_compounds: bool,
    /// The tag of the language, where the file gives it away.
    pub language: Option<String>,
}

/// The lines of a file with their numbers, whichever way they end.
pub(super) fn numbered_lines(file: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let end = if file.contains(&b'\n') { b'\n' } else { b'\r' };
    (1..).zip(file.split(move |&byte| byte == end).map(<[u8]>::trim_ascii_end))
}

fn fields(line: &[u8]) -> Vec<&[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty()).take(5).collect()
}

impl Affixes {
    pub fn read(file: &[u8], options: &Options, limits: &Limits) -> Result<Self> {
        let setting = |name: &str| {
            let lines = numbered_lines(file).filter(|(_, line)| line.starts_with(name.as_bytes()));
            lines
                .map(|(_, line)| fields(line))
                .find_map(|fields| fields.get(1).copied().filter(|_| fields[0] == name.as_bytes()))
        };
        let encoding = match (options.encoding, setting("SET")) {
            (Some(encoding), _) => encoding,
            (None, Some(label)) => named_encoding(label)?,
            (None, None) => limits.encoding.unwrap_or(UTF_8),
        };
        let flag_form = match setting("FLAG") {
            Some(b"long") => FlagForm::TwoBytes,
            Some(b"num") => FlagForm::Number,
            Some(b"UTF-8") => FlagForm::Character,
            _ => FlagForm::Byte,
        };
        let mut affixes = Self {
            encoding,
            flag_form,
            aliases: None,
            classes: HashMap::default(),
            double_side: Side::Suffix,
            may_strip_all: false,
            ignored: Vec::new(),
            conversions: Vec::new(),
            needs_affix: None,
            only_in_compound: None,
            forbidden: None,
            circumfix: None,
            has_compounds: false,
            language: None,
        };
        for (number, line) in numbered_lines(file) {
            affixes.read_line(&fields(line)).map_err(|error| error.within(format_args!("line {number}")))?;
        }
        Ok(affixes)
    }

    fn read_line(&mut self, fields: &[&[u8]]) -> Result<()> {
        const MOST_CONVERSIONS: usize = 256;
        let flag = fields.get(1).and_then(|field| self.flags_in(field).first().copied());
        match *fields {
            [b"PFX", ..] => return self.read_affix(Side::Prefix, flag, fields),
            [b"SFX", ..] => return self.read_affix(Side::Suffix, flag, fields),
            // The first line of the table gives its length.
            [b"AF", flags, ..] => {
                let flags = self.written_flags(flags);
                match &mut self.aliases {
                    Some(aliases) => aliases.push(flags),
                    None => self.aliases = Some(Vec::new()),
                }
            }
            [b"NEEDAFFIX" | b"PSEUDOROOT", ..] => self.needs_affix = flag,
            [b"ONLYINCOMPOUND", ..] => self.only_in_compound = flag,
            [b"FORBIDDENWORD", ..] => self.forbidden = flag,
            [b"CIRCUMFIX", ..] => self.circumfix = flag,
            [b"COMPOUNDFLAG" | b"COMPOUNDBEGIN", ..] => self.has_compounds = true,
            [b"LANG", tag, ..] => self.language = Some(self.text(tag)?.into_owned()),
            // The rule for ß in capitals.
            [b"CHECKSHARPS", ..] => _ = self.language.get_or_insert_with(|| "de".to_owned()),
            [b"COMPLEXPREFIXES", ..] => self.double_side = Side::Prefix,
            [b"FULLSTRIP", ..] => self.may_strip_all = true,
            [b"IGNORE", characters, ..] => {
                self.ignored = self.text(characters)?.chars().take(MOST_CONVERSIONS).collect()
            }
            // A long replacement would multiply a form's length.
            [b"OCONV", from, to, ..]
                if self.conversions.len() < MOST_CONVERSIONS && to.len() <= 8 * from.len() =>
            {
                self.conversions.push((self.text(from)?.into_owned(), self.text(to)?.into_owned()));
            }
            // The rest is for compounds and suggestions.
            _ => {}
        }
        Ok(())
    }

    fn read_affix(&mut self, side: Side, flag: Option<Flag>, fields: &[&[u8]]) -> Result<()> {
        let (Some(flag), &[_, _, strip, add, ref condition @ ..]) = (flag, fields) else {
            return Err(Error::invalid(
                "an affix is written like `SFX S y ies [^aeiou]y`, under `SFX S Y 1`",
            ));
        };
        let is_header = matches!(strip, b"Y" | b"N") && add.iter().all(u8::is_ascii_digit);
        if is_header
            && (condition.first().is_none_or(|rest| rest.starts_with(b"#"))
                || !self.classes.contains_key(&(side, flag)))
        {
            self.classes.entry((side, flag)).or_default().0 = strip == b"Y";
            return Ok(());
        }
        let (add, continuation) = add
            .iter()
            .position(|&byte| byte == b'/')
            .map_or((add, &[][..]), |slash| (&add[..slash], &add[slash + 1..]));
        let part = |part: &[u8]| {
            Ok::<_, Error>(if part == b"0" { String::new() } else { self.text(part)?.into_owned() })
        };
        let (strip, add, continuation) = (part(strip)?, part(add)?, self.flags(continuation));
        let mut condition = read_condition(&self.text(condition.first().copied().unwrap_or(b"."))?);
        if side == Side::Suffix {
            condition.reverse();
        }
        let (crosses, class) = self.classes.entry((side, flag)).or_default();
        let steps = 1 + fields.iter().map(|field| field.len()).sum::<usize>() / 64;
        let condition = condition.into();
        class.push(Affix { flag, side, crosses: *crosses, strip, add, continuation, condition, steps });
        Ok(())
    }

    /// Text without the characters that are ignored.
    pub fn text<'b>(&self, bytes: &'b [u8]) -> Result<Cow<'b, str>> {
        let text =
            self.encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
                let (name, remedy) = (self.encoding.name(), encoding::REMEDY);
                Error::invalid(format!(
                    "it is not {name} text; correct the .aff file's SET line, or {remedy}"
                ))
            })?;
        Ok(if text.contains(&self.ignored[..]) { text.replace(&self.ignored[..], "").into() } else { text })
    }

    /// The flags after a stem's or an affix's slash.
    pub fn flags(&self, field: &[u8]) -> Flags {
        let Some(aliases) = &self.aliases else { return self.written_flags(field) };
        let alias = number(field).and_then(|number| aliases.get((number as usize).checked_sub(1)?));
        alias.cloned().unwrap_or_default()
    }

    fn written_flags(&self, field: &[u8]) -> Flags {
        let mut flags = self.flags_in(field);
        flags.sort_unstable();
        flags.dedup();
        flags.into()
    }

    fn flags_in(&self, field: &[u8]) -> Vec<Flag> {
        /// Room for every flag that Hunspell has.
        const MOST_BYTES: usize = 6 << 16;
        let field = &field[..field.len().min(MOST_BYTES)];
        match self.flag_form {
            FlagForm::Byte => field.iter().map(|&byte| byte.into()).collect(),
            FlagForm::TwoBytes => {
                field.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair).into()).collect()
            }
            FlagForm::Number => field.split(|&byte| byte == b',').filter_map(number).collect(),
            FlagForm::Character => String::from_utf8_lossy(field).chars().map(Flag::from).collect(),
        }
    }

    /// Drops the affixes that can make no word, such as Italian's `dell'`. They may make most forms.
    pub fn keep_playable(&mut self, is_playable: impl Fn(char) -> bool) {
        let stripped = self.classes.values().flat_map(|(_, class)| class).map(|affix| &affix.strip);
        let may_go: HashSet<char> = stripped
            .chain(self.conversions.iter().map(|(from, _)| from))
            .flat_map(|text| text.chars())
            .collect();
        for (_, class) in self.classes.values_mut() {
            class.retain(|affix| affix.add.chars().all(|c| may_go.contains(&c) || is_playable(c)));
        }
    }

    pub fn class(&self, side: Side, flag: Flag) -> &[Affix] {
        self.classes.get(&(side, flag)).map_or(&[], |(_, affixes)| affixes)
    }

    /// Every affix of one side, in the order of their flags.
    pub fn all(&self, side: Side) -> Vec<&Affix> {
        let mut all: Vec<&Affix> =
            self.classes.values().flat_map(|(_, class)| class).filter(|affix| affix.side == side).collect();
        all.sort_by_key(|affix| affix.flag);
        all
    }

    /// The form that `affix` makes of `word`, if it applies.
    pub fn apply(&self, affix: &Affix, word: &str) -> Option<String> {
        let fits = |letters: &mut dyn Iterator<Item = char>| {
            let mut sets = affix.condition.iter();
            sets.all(|set| {
                letters.next().is_some_and(|letter| set.characters.contains(&letter) != set.is_negated)
            })
        };
        let (rest, form) = match affix.side {
            Side::Prefix => {
                let rest = word.strip_prefix(&affix.strip).filter(|_| fits(&mut word.chars()))?;
                (rest, [&affix.add, rest].concat())
            }
            Side::Suffix => {
                let rest = word.strip_suffix(&affix.strip).filter(|_| fits(&mut word.chars().rev()))?;
                (rest, [rest, &affix.add].concat())
            }
        };
        (!rest.is_empty() || self.may_strip_all).then_some(form)
    }

    /// A form as it is usually spelt.
    pub fn converted<'w>(&self, form: &'w str) -> Cow<'w, str> {
        if self.conversions.is_empty() {
            return form.into();
        }
        let (mut converted, mut rest) = (String::new(), form);
        while let Some(first) = rest.chars().next() {
            let matches =
                self.conversions.iter().filter(|(from, _)| !from.is_empty() && rest.starts_with(from));
            let (length, text) = match matches.max_by_key(|(from, _)| from.len()) {
                Some((from, to)) => (from.len(), to.as_str()),
                None => (first.len_utf8(), &rest[..first.len_utf8()]),
            };
            converted.push_str(text);
            rest = &rest[length..];
        }
        converted.into()
    }
}

fn number(digits: &[u8]) -> Option<u32> {
    str::from_utf8(digits).ok()?.parse().ok()
}

fn named_encoding(label: &[u8]) -> Result<&'static Encoding> {
    // Hunspell has its own names for two: microsoft-cp1251 and TIS620-2533.
    let usual = if label.starts_with(b"TIS620") {
        b"tis-620"
    } else {
        label.strip_prefix(b"microsoft-").unwrap_or(label)
    };
    Encoding::for_label_no_replacement(usual).ok_or_else(|| {
        let label = quote(&String::from_utf8_lossy(label));
        Error::invalid(format!(
            "its encoding {label} is unknown; convert both files to UTF-8, and write SET UTF-8"
        ))
    })
}

/// Reads a pattern such as `[^aeiou]y`, in which `.` is any character.
fn read_condition(mut pattern: &str) -> Vec<CharacterSet> {
    let mut sets = Vec::new();
    while let Some(first) = pattern.chars().next() {
        pattern = &pattern[first.len_utf8()..];
        sets.push(match first {
            '.' => CharacterSet { characters: Vec::new(), is_negated: true },
            '[' => {
                // Hunspell itself accepts a set that is never closed.
                let (set, rest) = pattern.split_once(']').unwrap_or((pattern, ""));
                pattern = rest;
                let listed = set.strip_prefix('^');
                CharacterSet {
                    characters: listed.unwrap_or(set).chars().collect(),
                    is_negated: listed.is_some(),
                }
            }
            _ => CharacterSet { characters: vec![first], is_negated: false },
        });
    }
    sets
}
