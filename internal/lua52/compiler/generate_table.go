package compiler

import lua "github.com/yuin/gopher-lua"

// itemsPerFlush is how many list items one instruction stores.
const itemsPerFlush = 50

// table pushes a table literal.
func (g *generator) table(e *expr) {
	items, fields, naming := 0, 0, 0
	for _, item := range e.list {
		if item.kind != exprField {
			items++
			continue
		}
		fields++
		if item.left.text == "type" || item.left.text == "name" {
			naming++
		}
	}
	if len(e.list) == 0 {
		// Given no hint, the machine makes room for 32 entries at the first store.
		items, fields = 2, 1
	}
	target := g.reserve(1)
	g.emit(lua.OP_NEWTABLE, target, min(items, maxBC), min(fields, maxBC))
	g.tableItems(e.list, target)
	if naming >= 2 {
		g.line = int(e.line)
		base := g.reserve(2)
		g.emitWide(lua.OP_LOADK, base, g.valueConstant(g.runtime.Named))
		g.emit(lua.OP_MOVE, base+1, target, 0)
		g.emit(lua.OP_CALL, base, 2, 1)
	}
}

func (g *generator) tableItems(list []*expr, target int) {
	batch, waiting := 1, 0
	flush := func(count int) {
		if batch <= maxBC {
			g.emit(lua.OP_SETLIST, target, count, batch)
		} else {
			g.emit(lua.OP_SETLIST, target, count, 0)
			g.word(uint32(batch))
		}
		batch, waiting, g.free = batch+1, 0, target+1
	}
	for i, item := range list {
		switch {
		case item.kind == exprField:
			free := g.free
			key, value := g.operands(item)
			g.emit(lua.OP_SETTABLE, target, key, value)
			g.free = free
		case i == len(list)-1 && item.multiple():
			g.pushMultiple(item, allValues)
			flush(0) // A count of zero stores up to the top of the stack.
		default:
			g.push(item)
			if waiting++; waiting == itemsPerFlush {
				flush(waiting)
			}
		}
	}
	if waiting > 0 {
		flush(waiting)
	}
}
