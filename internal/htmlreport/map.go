package htmlreport

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/podsim/podsim/internal/history"
	"github.com/podsim/podsim/internal/words"
	"github.com/podsim/podsim/station"
)

const (
	mapWidth                = 1000
	orbitY, groundY         = 64, 300 // The facing edges of the two rows of boxes.
	nodeHeight              = 52
	nodesInRowMax, edgesMax = 6, 24
)

// A networkMap has the platforms in a row above the planets, and an arrow for each flow.
type networkMap struct {
	Nodes []*node
	Edges selection[*edge]
}

// A node is a surface, or all the lesser ones of a row together.
type node struct {
	Name        string
	Platform    bool
	Stations    int
	X, Y, Width float64

	traffic int64
	ends    []*edgeEnd
}

type edge struct {
	Number         int
	From, To       edgeEnd
	Item           string
	Count          int64
	PerMinute      float64
	Colour         int
	Width          float64
	Path, Head     string // SVG paths.
	LabelX, LabelY float64
}

type edgeEnd struct {
	Node, other *node
	x           float64
}

// Centre returns the middle of the node's box.
func (n *node) Centre() float64 { return n.X + n.Width/2 }

func drawMap(h *history.History, surfaces []station.SurfaceInfo, colours palette) networkMap {
	flows := h.Flows()
	nodes, byName := findNodes(h, flows, surfaces)
	orbit, ground := keepLargest(nodes, byName, true), keepLargest(nodes, byName, false)
	edges := first(joinFlows(flows, byName), edgesMax)
	for _, e := range edges.Shown {
		e.From.Node.ends, e.To.Node.ends = append(e.From.Node.ends, &e.From), append(e.To.Node.ends, &e.To)
	}
	// Ordering each row by where its partners lie uncrosses most arrows.
	for range 3 {
		placeRow(ground, groundY)
		placeRow(orbit, orbitY-nodeHeight)
	}
	m := networkMap{Nodes: slices.Concat(orbit, ground), Edges: edges}
	for _, n := range m.Nodes {
		slices.SortStableFunc(n.ends, func(a, b *edgeEnd) int { return cmp.Compare(a.other.X, b.other.X) })
		for i, end := range n.ends {
			end.x = n.X + n.Width*(float64(i)+0.5)/float64(len(n.ends))
		}
	}
	for i, e := range edges.Shown {
		e.Number, e.Colour, e.PerMinute = i+1, colours[e.Item], h.PerMinute(e.Count)
		e.Width = 1.5 + 8*math.Sqrt(float64(e.Count)/float64(edges.Shown[0].Count))
		e.route()
	}
	return m
}

// findNodes makes a node for each surface that has a station or a flow.
func findNodes(h *history.History, flows []*history.Flow, surfaces []station.SurfaceInfo) ([]*node, map[string]*node) {
	planets := map[string]bool{}
	for _, surface := range surfaces {
		planets[surface.Name] = !surface.Platform
	}
	var nodes []*node
	byName := map[string]*node{}
	find := func(name string) *node {
		if byName[name] == nil {
			byName[name] = &node{Name: name, Platform: !planets[name]}
			nodes = append(nodes, byName[name])
		}
		return byName[name]
	}
	for _, s := range h.Stations {
		find(s.Surface).Stations++
	}
	for _, flow := range flows {
		find(flow.From).traffic += flow.Count
		find(flow.To).traffic += flow.Count
	}
	return nodes, byName
}

// keepLargest returns one row's nodes. If there are too many, the least busy become one, in byName too.
func keepLargest(nodes []*node, byName map[string]*node, platforms bool) []*node {
	row := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.Platform != platforms })
	if len(row) <= nodesInRowMax {
		return row
	}
	slices.SortStableFunc(row, func(a, b *node) int { return cmp.Compare(b.traffic, a.traffic) })
	lesser, noun := row[nodesInRowMax-1:], "more planet"
	if platforms {
		noun = "more platform"
	}
	rest := &node{Name: words.Plural(len(lesser), noun), Platform: platforms}
	for _, n := range lesser {
		byName[n.Name], rest.Stations = rest, rest.Stations+n.Stations
	}
	return append(row[:nodesInRowMax-1], rest)
}

// joinFlows returns an edge for each item between each two nodes, largest first.
func joinFlows(flows []*history.Flow, byName map[string]*node) []*edge {
	type key struct {
		from, to *node
		item     string
	}
	var edges []*edge
	byKey := map[key]*edge{}
	for _, flow := range flows {
		k := key{byName[flow.From], byName[flow.To], flow.Item}
		if byKey[k] == nil {
			byKey[k] = &edge{From: edgeEnd{Node: k.from, other: k.to}, To: edgeEnd{Node: k.to, other: k.from}, Item: k.item}
			edges = append(edges, byKey[k])
		}
		byKey[k].Count += flow.Count
	}
	slices.SortStableFunc(edges, func(a, b *edge) int { return cmp.Compare(b.Count, a.Count) })
	return edges
}

// placeRow spreads nodes across the map, each as wide as its arrows need.
func placeRow(row []*node, y float64) {
	pull := func(n *node) (sum float64) {
		for _, end := range n.ends {
			sum += end.other.Centre() / float64(len(n.ends))
		}
		return sum
	}
	slices.SortStableFunc(row, func(a, b *node) int { return cmp.Compare(pull(a), pull(b)) })
	const widthMin, gapMin, perArrow = 135, 12, 26
	wanted := 0.0
	for _, n := range row {
		n.Width = max(0, float64(perArrow*len(n.ends)-widthMin))
		wanted += n.Width
	}
	spare := float64(mapWidth - len(row)*(widthMin+gapMin))
	gap, x := gapMin+max(spare-wanted, 0)/float64(max(len(row), 1)), 0.0
	for _, n := range row {
		n.X, n.Y, n.Width = x+gap/2, y, widthMin+n.Width*min(1, spare/max(wanted, 1))
		x += n.Width + gap
	}
}

// port returns where arrows meet a node, and which way they leave it: 1 is down.
func (n *node) port() (y, outward float64) {
	if n.Platform {
		return orbitY, 1
	}
	return groundY, -1
}

func (e *edge) route() {
	const reach, headLength, labelOut = 110, 12, 16
	x0, x1 := e.From.x, e.To.x
	y0, out0 := e.From.Node.port()
	y1, out1 := e.To.Node.port()
	neck, half := y1+out1*(headLength+2), 3.5+e.Width*0.7
	e.Path = fmt.Sprintf("M%.0f %.0fV%.0fC%.0f %.0f %.0f %.0f %.0f %.0fV%.0f",
		x0, y0, y0+out0*labelOut, x0, y0+out0*reach, x1, y1+out1*reach, x1, neck+out1*6, neck-out1)
	e.Head = fmt.Sprintf("M%.0f %.0fL%.1f %.0fH%.1fZ", x1, y1+out1*2, x1-half, neck, x1+half)
	e.LabelX, e.LabelY = x0, y0+out0*labelOut
}
