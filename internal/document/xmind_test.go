package document

import "testing"

func TestBothKindsOfMindMapReadAlike(t *testing.T) {
	const asJSON = `[{"title": "One", "rootTopic": {"title": "Shop", "children": {
		"detached": [{"title": "Search", "labels": ["smoke", "p2"]}],
		"attached": [
			{"title": "tc: Sign in", "markers": [{"markerId": "flag-red"}, {"markerId": "priority-1"}], "notes": {"plain": {"content": "Has an account\r\n"}},
			 "children": {"attached": [{"children": {"attached": [{"title": "Click", "labels": ["Step"]}]}}], "callout": [{"title": "Ask first"}]}},
			{"title": "Dropped", "style": {"properties": {"fo:text-decoration": "line-through"}}}]}}},
		{"title": "Two", "rootTopic": {"title": "Admin"}}]`
	const asXML = `<xmap-content><sheet><topic><title>Shop</title><children>
		<topics type="detached"><topic><title>Search</title><labels><label>smoke</label><label>p2</label></labels></topic></topics>
		<topics type="attached"><topic><title>tc: Sign in</title>
			<marker-refs><marker-ref marker-id="priority-1"/></marker-refs><notes><plain>Has an account</plain></notes><children>
			<topics type="attached"><topic><children><topics type="attached">
			<topic><title>Click</title><labels><label>Step</label></labels></topic></topics></children></topic></topics>
			<topics type="callout"><topic><title>Ask first</title></topic></topics></children></topic>
			<topic style-id="s"><title>Dropped</title></topic></topics></children></topic><title>One</title></sheet>
		<sheet><topic><title>Admin</title></topic><title>Two</title></sheet></xmap-content>`
	const styles = `<xmap-styles><styles><style id="s"><topic-properties fo:text-decoration="line-through"/></style></styles></xmap-styles>`
	for _, data := range [][]byte{
		zipOf(t, "content.json", asJSON, "content.xml", "<xmap-content><sheet><topic><title>Warning</title></topic></sheet></xmap-content>"),
		zipOf(t, "content.xml", asXML, "styles.xml", styles),
	} {
		blocks := expectSketch(t, "a.xmind", data,
			"H1 Shop", "I1 [P0] tc: Sign in", "P0 Has an account", "P0 Ask first", "I2 Step: Click", "I1 [P2] Search", "H1 Admin")
		if got := blocks[4].Place; got != (Place{Sheet: "One", Topic: "Shop > tc: Sign in > Click"}) {
			t.Errorf("place: %+v", got)
		}
	}
}
