//! `tilewalk boards`, `tilewalk dicts` and `tilewalk compile`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::options::{Common, show};
use super::runner::Runner;
use super::style::{self, FAINT, STRONG};
use super::{Failure, write_json};
use crate::api::{Request, proto};
use crate::error::{count, printable};
use crate::loader::Scope;

#[derive(Debug, clap::Args)]
pub(super) struct Listing {
    /// Print the catalog's reply as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl Listing {
    pub fn boards(self, out: &mut impl Write) -> Result<(), Failure> {
        let listing = self.list(&proto::ListBoardsRequest {}, Scope::All, Scope::Only(&[]))?;
        let rows = listing
            .boards
            .iter()
            .map(|board| [board.name.clone(), count(board.cell_count, "cell"), board.description.clone()]);
        Ok(if self.json { write_json(out, &listing) } else { write_table(out, rows) }?)
    }

    pub fn dictionaries(self, out: &mut impl Write) -> Result<(), Failure> {
        let listing = self.list(&proto::ListDictionariesRequest {}, Scope::Only(&[]), Scope::All)?;
        let rows = listing.dictionaries.iter().map(|info| {
            let language = if info.language.is_empty() {
                String::new()
            } else {
                format!(", language {}", info.language)
            };
            let marks =
                [(info.has_ranks, ", ranked"), (info.is_default, ", default"), (info.remote, ", remote")]
                    .map(|(holds, mark)| if holds { mark } else { "" });
            [
                info.name.clone(),
                count(info.word_count, "word"),
                format!("version {}{language}{}", info.version, marks.concat()),
            ]
        });
        Ok(if self.json { write_json(out, &listing) } else { write_table(out, rows) }?)
    }

    /// Files that fail are reported, and the others are listed.
    fn list<R: Request>(
        &self,
        request: &R,
        boards: Scope,
        dictionaries: Scope,
    ) -> Result<R::Response, Failure> {
        let setup = self.common.setup()?;
        let catalog = setup.directories().load(boards, dictionaries)?;
        catalog.warnings().for_each(style::warn);
        catalog.errors().for_each(style::error);
        Runner::with_catalog(setup, catalog).whole(request)
    }
}

fn write_table(out: &mut impl Write, rows: impl Iterator<Item = [String; 3]>) -> io::Result<()> {
    let rows: Vec<_> = rows.map(|row| row.map(|text| printable(&text.replace('\n', " ")))).collect();
    let [name_width, size_width] = [0, 1].map(|column| style::widest(rows.iter().map(|row| &row[column])));
    rows.iter().try_for_each(|[name, size, about]| {
        writeln!(
            out,
            "{STRONG}{}{STRONG:#}  {size:>size_width$}  {FAINT}{about}{FAINT:#}",
            style::padded(name, name_width)
        )
    })
}

#[derive(Debug, clap::Args)]
#[command(after_help = "The settings in a NAME.yaml beside the list are applied.

Example:
  tilewalk compile french.txt dicts/french.twd")]
pub(super) struct Compile {
    /// A word list's file, or a dictionary's name
    list: String,
    /// The file to write, ending in .twd
    out: PathBuf,
    #[command(flatten)]
    common: Common,
}

impl Compile {
    pub fn run(self) -> Result<(), Failure> {
        // Swapped arguments must not cost anyone their list.
        if self.out.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("twd")) {
            return Err(Failure::bad_input(format_args!(
                "{} must end in .twd, or it would not be read as a compiled dictionary",
                show(&self.out)
            )));
        }
        let setup = self.common.with_dictionary(self.list).setup()?;
        let (wanted, runner) = (setup.dictionary(), Runner::new(setup)?);
        let game = runner.engine.game(None, wanted.as_ref(), false, &runner.turn().budget)?;
        let dictionary = game.dictionary();
        if dictionary.is_empty() {
            return Err(Failure::bad_input("the dictionary lists no words, so there is nothing to compile"));
        }
        let bytes = dictionary.compile(&runner.engine.settings.limits)?;
        replace(&self.out, &bytes).map_err(|cause| {
            Failure::bad_input(format_args!("{} cannot be written: {cause}", show(&self.out)))
        })?;
        style::say(format_args!(
            "{}: {}, version {}",
            show(&self.out),
            count(dictionary.len(), "word"),
            dictionary.version()
        ));
        Ok(())
    }
}

/// Renames into place, so that neither a server nor a crash ever sees half of the file.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    // Hidden, so that it is not served, and as readable as any new file.
    builder.prefix(".tilewalk-").suffix(".tmp");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    // The error's own text would name the temporary file.
    let mut draft = builder.tempfile_in(path.with_file_name(".")).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its directory does not exist"),
        kind => kind.into(),
    })?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(io::Error::from)
}
