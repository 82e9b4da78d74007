// Sets content.json, which bulletin.py writes. Its strings are only ever shown as text.
#let doc = json("content.json")
#let own = rgb(doc.colour)
#let muted = rgb("#586373")
#let rule = 0.4pt + rgb("#d5d9df")
#let medals = ("1": rgb("#f3d264"), "2": rgb("#d3d9e0"), "3": rgb("#e3ae80"))
#let small(body) = text(size: 0.85em, fill: muted, weight: "regular", body)
#let spaced(body) = text(size: 7.5pt, tracking: 0.08em, weight: "bold", upper(body))

#set document(title: doc.title, author: if doc.owner == "" { "dominorank" } else { doc.owner })
#set text(font: doc.font, size: 10.5pt, lang: doc.lang, fill: rgb("#1b2430"), number-type: "lining")
#set par(leading: 0.55em, spacing: 0.9em)
#set page(
  paper: "a4",
  margin: (x: 17mm, top: 23mm, bottom: 22mm),
  header: context if counter(page).get().first() > 1 {
    let parts = query(selector(heading.where(outlined: true)))
    let begun = parts.filter(part => part.location().page() <= here().page())
    set text(size: 8.5pt, fill: muted)
    grid(columns: (auto, 1fr), gutter: 2em, doc.title, align(right, if begun != () { begun.last().body }))
    v(-0.5em)
    line(length: 100%, stroke: rule)
  },
  footer: context {
    set text(size: 8pt, fill: muted)
    let number = doc.words.page.replace("{page}", str(counter(page).get().first()))
    grid(
      columns: (1fr, auto),
      gutter: 2em,
      [#doc.imprint #if doc.cautions != "" [\ #text(fill: rgb("#7a4b00"), doc.cautions)]],
      number.replace("{pages}", str(counter(page).final().first())),
    )
  },
)
#show heading: set text(fill: own)
#show heading.where(level: 3): set text(size: 13.5pt)
#show heading.where(level: 3): set block(above: 1.5em, below: 0.7em)
#show heading.where(level: 4): set text(size: 11pt)

#let medal(place) = if place in medals {
  box(fill: medals.at(place), radius: 50%, width: 1.25em, height: 0.66em, outset: (y: 0.295em),
    align(center + horizon, strong(place)))
} else { place }

#let caption(body) = if body != "" { block(sticky: true, above: 1.3em, below: 0.6em, strong(body)) }
#let footnoted(body) = if body != "" { block(above: 0.7em, small(body)) }

#let note(body, warning) = block(
  width: 100%, inset: (x: 0.9em, y: 0.7em),
  fill: rgb(if warning { "#fff4d9" } else { "#eaf2f8" }),
  stroke: (left: 2pt + rgb(if warning { "#e69f00" } else { "#0072b2" })),
  text(size: 0.93em, body),
)

// A word that is wider than its column would print over the next, so it may break at any letter.
#let wrapping(body, letters) = if body.len() <= letters { body } else {
  body.replace(regex("\\S{" + str(calc.max(8, int(letters))) + ",}"), word => word.text.clusters().join(sym.zws))
}

// A column at a time: Typst hashes the arguments of every call, so a call for each cell is slow.
#let set-cells(column, letters) = for (row, body) in column.cells.enumerate() {
  let under = column.under.at(row, default: "")
  if column.align == "left" { body = wrapping(body, letters) }
  if column.medal { body = medal(body) } else if column.strong { body = strong(body) }
  (if under == "" { body } else { body + linebreak() + small(wrapping(under, letters)) },)
}

#let set-table(x, width, size) = {
  let letters = x.columns.map(column => column.letters)
  // The type shrinks until the columns fit.
  let size = calc.max(5.5pt, calc.min(size, width / letters.sum() / 0.47))
  // How many wide capitals fit in the room that one letter is given.
  let room = width / letters.sum() / size / 0.9
  let columns = x.columns.map(column => set-cells(column, column.letters * room))
  caption(x.title)
  block(breakable: x.height > 12, {
    set text(size: size, number-width: "tabular")
    set par(leading: 0.4em)
    table(
      columns: letters.map(count => count * 1fr),
      align: x.columns.map(column => (left: left, right: right, center: center).at(column.align) + horizon),
      inset: (x: 0.4em, y: 0.42em),
      stroke: (_, row) => (bottom: rule),
      fill: (_, row) => if row == 0 { own } else if calc.even(row) { rgb("#f5f6f8") },
      table.header(..x.columns.map(column => text(fill: white, weight: "bold", size: 0.9em, column.label))),
      ..array.zip(..columns).flatten(),
    )
  })
  footnoted(x.note)
}

#let set-podium(x) = block(breakable: x.medallists.len() > 8, width: 100%, stroke: (top: 1pt + own), inset: (top: 0.7em), {
  if x.title != "" { block(below: 0.9em, text(fill: own, weight: "bold", x.title)) }
  set par(leading: 0.4em)
  grid(columns: (1.5em, 1fr), column-gutter: 0.4em, row-gutter: 0.75em, ..x.medallists.map(one => (
    medal(str(one.place)),
    [#strong(wrapping(one.name, 16)) \ #small(wrapping((one.detail, one.members.map(member => member.text).join(" / ", default: ""), one.figure).filter(part => part != "").join(" · ", default: ""), 20))],
  )).flatten())
})

#let set-markup(node) = {
  let inner = node.children.map(set-markup)
  let whole = if inner == () { node.text } else { inner.join() }
  if node.type == "strong" { strong(whole) }
  else if node.type == "em" { emph(whole) }
  else if node.type == "s" { strike(whole) }
  else if node.type == "paragraph" { block(whole) }
  else if node.type == "bullet_list" { list(..inner) }
  else if node.type == "ordered_list" { enum(..inner) }
  else if node.type == "blockquote" { pad(left: 1.5em, whole) }
  else if node.type == "code_inline" { raw(node.text) }
  else if node.type in ("fence", "code_block") { raw(node.text, block: true) }
  else if node.type == "softbreak" { " " }
  else if node.type == "hardbreak" { linebreak() }
  else { whole }
}

#let set-block(x, width, size) = {
  if x.kind == "table" { set-table(x, width, size) }
  else if x.kind == "title" { heading(level: 3, outlined: false, x.text) }
  else if x.kind == "heading" { heading(level: x.level + 1, outlined: false, x.text) }
  else if x.kind == "paragraph" { par(if x.small { small(x.text) } else { x.text }) }
  else if x.kind == "note" { note(x.text, x.tone == "warning") }
  else if x.kind == "printed" { raw(x.text, block: true) }
  else if x.kind == "prose" { set-markup(x) }
  else if x.kind in ("bullets", "links") { list(..x.items.map(item => [#item.text #small(item.detail)])) }
  else if x.kind == "podiums" {
    let across = if x.podiums.len() in (1, 2, 4) { calc.min(2, x.podiums.len()) } else { 3 }
    block(above: 1.2em, below: 1.4em, grid(columns: (1fr,) * across, gutter: 1.4em, ..x.podiums.map(set-podium)))
  } else if x.kind == "key_figures" and x.figures != () {
    let across = if x.figures.len() > 6 { 4 } else { x.figures.len() }
    block(breakable: false, above: 1.2em, below: 1.2em, stroke: (y: rule), grid(
      columns: (1fr,) * across, inset: (y: 0.8em, right: 0.8em),
      ..x.figures.map(one => stack(spacing: 0.55em,
        text(fill: muted, spaced(one.label)),
        text(size: if one.value.clusters().len() > 9 { 12pt } else { 18pt }, fill: own, weight: "bold", one.value),
        ..if one.detail != "" { (small(one.detail),) },
      )),
    ))
  } else if x.kind == "figure" {
    let natural = if x.width == none { width * 0.7 } else { calc.min(width, x.width * 0.7pt) }
    let drawn = image(x.file, width: natural, alt: x.alt)
    caption(x.title)
    layout(room => align(center, if measure(drawn).height > room.height * 0.9 {
      image(x.file, height: room.height * 0.9, alt: x.alt)
    } else { drawn }))
    footnoted(x.note)
  }
}

#let letterhead = {
  grid(
    columns: (auto, 1fr, auto), gutter: 0.9em, align: horizon,
    image(doc.logo, height: 12mm),
    text(size: 12pt, weight: "bold", if doc.owner == "" { doc.title } else { doc.owner }),
    if doc.status != "" { box(stroke: 0.8pt + own, radius: 1em, inset: (x: 0.9em, y: 0.5em), text(fill: own, spaced(doc.status))) },
  )
  v(-0.3em)
  line(length: 100%, stroke: 1.5pt + own)
  v(0.6em)
}

#let signatures = block(breakable: false, above: 2.5em, {
  heading(level: 3, outlined: false, doc.words.signatures)
  small[#doc.title · #doc.imprint]
  grid(columns: (1fr,) * 3, column-gutter: 2em, ..doc.signatories.map(office => {
    v(20mm)
    line(length: 100%, stroke: 0.6pt)
    v(-0.3em)
    [#strong(office) \ #small(doc.words.sign_here)]
  }))
})

#if doc.parts == () { letterhead }
#for (at, part) in doc.parts.enumerate() {
  set page(flipped: part.landscape)
  pagebreak(weak: true)
  if at == 0 { letterhead }
  if part.title.kicker != "" { block(below: 0.9em, text(fill: muted, spaced(part.title.kicker))) }
  {
    show heading: set text(size: if at == 0 { 25pt } else { 20pt })
    show heading: set block(above: 0pt, below: 0.5em)
    heading(level: part.level, outlined: at > 0, part.title.text)
  }
  if part.title.subtitle != "" { block(below: 1.3em, text(size: 11.5pt, fill: muted, part.title.subtitle)) }
  if at == 0 and doc.cautions != "" { note(doc.cautions, true) }
  for (turn, x) in part.blocks.enumerate() {
    let shown = set-block(x, if part.landscape { 263mm } else { 176mm }, if part.large { 14pt } else { 9.5pt })
    // Words that introduce something stay with it, and so their heading never ends a page.
    // The two paragraphs that lead up to a table or a figure stay on its page.
    let is-text(one) = one.kind in ("paragraph", "prose")
    let next = (1, 2).map(n => part.blocks.at(turn + n, default: x)).find(one => not is-text(one))
    let introduces = next != none and next.kind in ("table", "figure", "podiums", "key_figures")
    if is-text(x) and introduces { block(sticky: true, shown) } else { shown }
  }
  if at == 0 and doc.parts.len() > 3 {
    block(breakable: doc.parts.len() > 30, above: 2em, {
      heading(level: 3, outlined: false, doc.words.contents)
      outline(title: none, depth: 2, indent: 1.2em)
    })
  }
  if at == doc.parts.len() - 1 and doc.signatories != () { signatures }
}
