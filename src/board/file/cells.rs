//! The `cells` or the `grid` of a board file.

use foldhash::{HashMap, HashSet};

use crate::board::grid::{Grid, Neighbors};
use crate::board::layers::Link;
use crate::board::shape::{Cell, Coordinates, Shape};
use crate::error::{by_likeness, quote};
use crate::yaml::{Node, Reader, Value};
use crate::{Board, Limits};

/// The shape, if it is sound, and the names of its cells either way.
pub(super) struct NamedCells<'n> {
    pub shape: Option<Shape>,
    pub straight: bool,
    names: Names<'n>,
}

enum Names<'n> {
    Ids(HashMap<&'n str, u32>),
    NumbersBelow(usize),
}

impl NamedCells<'_> {
    pub fn number(&self, reader: &mut Reader, name: &Node) -> Option<u32> {
        self.names.number(reader, name)
    }

    /// Warns of the cells that no word's path could include. `node` is the list or the grid.
    pub fn warn_of_useless(&self, reader: &mut Reader, node: &Node, board: &Board) {
        let too_short =
            format!("no path through it has the {} cells of the shortest word", board.shortest_path());
        let causes = [
            (board.cells_on_no_long_path(), too_short.as_str(), "add edges, or lower `min_length`"),
            (
                board.cells_apart_from_required(),
                "no path joins it to the required cells",
                "add edges, or change `required_cells`",
            ),
        ];
        if causes.iter().all(|(cells, ..)| cells.is_empty()) {
            return;
        }
        // A cell that no edge touches has had its warning.
        let mut warned: HashSet<usize> = board.graph().lone_cells().collect();
        let ids: HashMap<usize, &str> = match &self.names {
            Names::Ids(ids) => ids.iter().map(|(&id, &number)| (number as usize, id)).collect(),
            Names::NumbersBelow(_) => HashMap::default(),
        };
        for (cells, cause, hint) in causes {
            for cell in cells.into_iter().filter(|&cell| warned.insert(cell)) {
                let name = ids.get(&cell).map_or_else(|| cell.to_string(), |id| quote(id));
                let at = if let Value::List(items) = &node.value { items[cell].at } else { node.at };
                reader.warn(at, format!("no word could include cell {name}: {cause}"), hint);
            }
        }
    }
}

impl Names<'_> {
    /// Those that are sound.
    fn links(&self, reader: &mut Reader, node: Option<&Node>) -> Vec<Link> {
        let items = node.map_or(&[][..], |node| reader.list(node));
        let link = |item| {
            let [from, to] = reader.pair(item, "[cell, cell]")?.map(|name| self.number(reader, name));
            from.zip(to)
        };
        items.iter().filter_map(link).collect()
    }

    fn number(&self, reader: &mut Reader, name: &Node) -> Option<u32> {
        let ids = match self {
            Self::NumbersBelow(cells) => {
                return reader.integer(name, 0..=*cells as i32 - 1).map(|number| number as u32);
            }
            Self::Ids(ids) => ids,
        };
        let id = reader.text(name)?;
        ids.get(id).copied().or_else(|| {
            let likeliest =
                (ids.len() <= 10_000 && !reader.is_full()).then(|| by_likeness(id, ids.keys().copied()));
            let hint = match likeliest.as_deref() {
                Some([nearest, ..]) => format!("add that cell, or did you mean {}?", quote(nearest)),
                _ => "add that cell".to_owned(),
            };
            reader.fault(name.at, format!("no cell has the id {}", quote(id)), hint)
        })
    }
}

pub(super) fn listed<'n>(
    reader: &mut Reader,
    node: &'n Node,
    links: Option<&Node>,
    undirected: bool,
    limits: &Limits,
) -> Option<NamedCells<'n>> {
    let items = reader.list(node);
    if items.len() > limits.cells {
        return reader.fault(
            node.at,
            format!("{} cells are past the limit of {}", items.len(), limits.cells),
            "use fewer",
        );
    }
    let fields: Vec<_> = items.iter().map(|item| reader.fields(item, ["id", "at", "to"])).collect();
    let mut ids = HashMap::default();
    for ((number, item), &[id, ..]) in (0..).zip(items).zip(&fields) {
        let Some((at, id)) = reader.required(item, "id", id).and_then(|id| Some((id.at, reader.text(id)?)))
        else {
            continue;
        };
        let first = *ids.entry(id).or_insert(number);
        if first != number {
            reader.reject_repeat(
                at,
                items[first as usize].at,
                format!("duplicate id {}", quote(id)),
                "rename one",
            );
        }
    }

    let names = Names::Ids(ids);
    let mut cells = vec![Cell::default(); items.len()];
    for (from, &[_, at, to]) in fields.iter().enumerate() {
        cells[from].at = at.and_then(|at| position(reader, at));
        for target in to.map_or(&[][..], |to| reader.list(to)) {
            let Some(to) = names.number(reader, target) else { continue };
            cells[from].to.push(to);
            if undirected {
                cells[to as usize].to.push(from as u32);
            }
        }
    }
    let links = names.links(reader, links);
    let shape = reader.check(
        node,
        Shape::from_linked_cells(cells, &links, limits),
        "list each cell as {id: a, to: [b]}",
    );
    for number in shape.iter().filter(|_| items.len() > 1).flat_map(|shape| shape.graph().lone_cells()) {
        let name = match fields[number][0].map(|id| &id.value) {
            Some(Value::Text(id)) => quote(id),
            _ => number.to_string(),
        };
        reader.warn(
            items[number].at,
            format!("no edge touches cell {name}"),
            "give it a `to`, or name it in another cell's",
        );
    }
    Some(NamedCells { shape, straight: false, names })
}

fn position(reader: &mut Reader, node: &Node) -> Option<Coordinates> {
    let parse = |text: &str| text.parse().ok().filter(|value: &f32| value.abs() <= Shape::MAX_COORDINATE);
    let [x, y] = reader.pair(node, "[x, y]")?.map(|value| {
        reader.scalar(value, "a number of tile widths, up to ten million", "write it like 2 or 1.5", parse)
    });
    x.zip(y)
}

pub(super) fn grid<'n>(
    reader: &mut Reader,
    node: &Node,
    links: Option<&Node>,
    undirected: bool,
    limits: &Limits,
) -> Option<NamedCells<'n>> {
    let [rows, columns, layers, neighbors, wrap, mask, straight] =
        reader.fields(node, ["rows", "columns", "layers", "neighbors", "wrap", "mask", "straight"]);
    let [rows, columns] = [("rows", rows), ("columns", columns)]
        .map(|(key, size)| reader.required(node, key, size).and_then(|size| reader.positive(size)));
    let layers = layers.map_or(Some(1), |node| reader.positive(node));
    let moves = neighbors.map_or(Some(Neighbors::King), |node| self::neighbors(reader, node, undirected));
    let (wrap, straight) = (reader.flag(wrap), reader.flag(straight));

    let mask_hint = "write one string a row, with x for a cell and . for none";
    let mask = mask.map(Reader::split_block);
    let mask = mask.as_deref().map(|node| {
        let rows = reader.each(node, |reader, row| {
            let text = reader.text(row)?;
            reader
                .check(row, Grid::check_mask_row(text, columns.unwrap_or(text.len())), mask_hint)
                .map(|()| text)
        });
        (node, rows)
    });
    let sound = moves.is_some();
    let mut grid = reader.check(
        node,
        Grid::new(rows?, columns?, moves.unwrap_or_default(), wrap, limits),
        "use a smaller grid",
    )?;
    if let Some((node, rows)) = mask {
        grid = reader.check(node, grid.masked(&rows?), mask_hint)?;
    }
    if wrap && grid.neighbors == Neighbors::Hex && grid.rows % 2 == 1 {
        reader.warn(node.at, "the first and last rows of this hex grid do not interlock, so some edges between them go one way", "use an even number of rows");
    }
    let names = Names::NumbersBelow(layers?.saturating_mul(grid.cell_count()).min(i32::MAX as usize));
    let links = names.links(reader, links);
    let shape = reader.check(node, Shape::from_layers(grid, layers?, links, limits), "use fewer layers")?;
    warn_of_lone_cells(reader, node, &shape);
    Some(NamedCells { names, straight, shape: sound.then_some(shape) })
}

fn neighbors(reader: &mut Reader, node: &Node, undirected: bool) -> Option<Neighbors> {
    if !matches!(node.value, Value::List(_)) {
        let named = |name: &str| match name.to_ascii_lowercase().as_str() {
            "king" => Some(Neighbors::King),
            "rook" => Some(Neighbors::Rook),
            "knight" => Some(Neighbors::Knight),
            "hex" => Some(Neighbors::Hex),
            _ => None,
        };
        return reader.scalar(
            node,
            "king, rook, knight or hex",
            "or list steps, as in [[0, 1], [1, 0]]",
            named,
        );
    }
    let mut steps = reader.each(node, |reader, step| {
        let [down, right] =
            reader.pair(step, "[down, right]")?.map(|by| reader.integer(by, -i32::MAX..=i32::MAX));
        down.zip(right)
    })?;
    if steps.is_empty() {
        return reader.fault(node.at, "there are no steps", "list some, as in [[0, 1], [1, 0]]");
    }
    if undirected {
        steps.extend(steps.clone().into_iter().map(|(down, right)| (-down, -right)));
    }
    Some(Neighbors::Steps(steps))
}

fn warn_of_lone_cells(reader: &mut Reader, node: &Node, shape: &Shape) {
    // A large grid's edges are not worth making for a warning.
    let Some(grid) = shape.typed_grid().filter(|_| shape.cell_count() > 1 && shape.edge_bound() <= 1 << 20)
    else {
        return;
    };
    let positions: Vec<_> = grid.cells().collect();
    for number in shape.graph().lone_cells() {
        let (row, column) = positions[number];
        reader.warn(
            node.at,
            format!("no edge touches cell {number}, at row {}, column {}", row + 1, column + 1),
            "change the mask or the neighbors",
        );
    }
    let Some(layers) = shape.layers().filter(|layers| layers.count > 1) else { return };
    let ends =
        layers.links.iter().map(|link| <[u32; 2]>::from(*link).map(|cell| layers.split(cell as usize).0));
    let joined: HashSet<usize> = ends.filter(|[from, to]| from != to).flatten().collect();
    if let Some(layer) = (0..layers.count).find(|layer| !joined.contains(layer)) {
        let cells = layers.grid.cell_count();
        reader.warn(
            node.at,
            format!(
                "no link joins the layer of cells {} to {} to another",
                layer * cells,
                (layer + 1) * cells - 1
            ),
            format!("add some, as in links: [[0, {cells}]]"),
        );
    }
}
