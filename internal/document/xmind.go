package document

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

// mindSheet and mindTopic have the shape of content.json. The XML of XMind 8 is read into them too.
type mindSheet struct {
	Title     string
	RootTopic mindTopic
}

type mindTopic struct {
	Title    string
	Labels   []string
	Markers  []mindMarker
	Notes    struct{ Plain struct{ Content string } }
	Style    struct{ Properties mindLook }
	Children struct{ Attached, Detached, Summary, Callout []mindTopic }
}

type mindLook struct {
	Decoration string `json:"fo:text-decoration"`
}

type mindMarker struct{ MarkerID string }

func readXMind(data []byte, options Options) ([]Block, error) {
	parts, err := openArchive(data, options)
	if err != nil {
		return nil, err
	}
	if parts.format() != ".xmind" {
		return nil, parts.notThis(".xmind")
	}
	read := mindSheetsOfXML
	if parts.has("content.json") { // the content.xml beside it only tells XMind 8 to upgrade
		read = mindSheetsOfJSON
	}
	sheets, err := read(parts)
	if err != nil {
		if isEncryptedMap(parts) {
			return nil, passwordFault()
		}
		return nil, damaged(err)
	}
	m := mindMap{budget: gridBudget{options: options}}
	for _, sheet := range sheets {
		m.add(sheet.RootTopic, 0, Place{Sheet: sheet.Title})
	}
	if m.budget.err != nil {
		return nil, unpacksTooLarge(options)
	}
	return m.blocks, nil
}

func (a archive) bytes(name string) ([]byte, error) {
	part, err := a.open(name)
	if err != nil {
		return nil, err
	}
	defer part.Close()
	return io.ReadAll(part)
}

func isEncryptedMap(parts archive) bool {
	return slices.ContainsFunc([]string{"manifest.json", "META-INF/manifest.xml"}, func(name string) bool {
		manifest, _ := parts.bytes(name)
		return strings.Contains(strings.ToLower(string(manifest)), "encrypt")
	})
}

func mindSheetsOfJSON(parts archive) (sheets []mindSheet, err error) {
	content, err := parts.bytes("content.json")
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(strings.TrimPrefix(string(content), "\ufeff")), &sheets)
	return sheets, err
}

func mindSheetsOfXML(parts archive) (sheets []mindSheet, err error) {
	root, err := parts.tree("content.xml")
	styles, _ := parts.tree("styles.xml") // a map reads well enough without its looks
	decorations := map[string]string{}
	for style := range styles.child("styles").all("style") {
		decorations[style.attribute("id")] = style.child("topic-properties").attribute("text-decoration")
	}
	for sheet := range root.all("sheet") {
		sheets = append(sheets, mindSheet{sheet.child("title").content(), mindTopicOfXML(sheet.child("topic"), decorations)})
	}
	return sheets, err
}

func mindTopicOfXML(source *element, decorations map[string]string) mindTopic {
	topic := mindTopic{Title: source.child("title").content()}
	topic.Style.Properties.Decoration = decorations[source.attribute("style-id")]
	topic.Notes.Plain.Content = source.child("notes", "plain").content()
	for label := range source.child("labels").all("label") {
		topic.Labels = append(topic.Labels, label.content())
	}
	for marker := range source.child("marker-refs").all("marker-ref") {
		topic.Markers = append(topic.Markers, mindMarker{marker.attribute("marker-id")})
	}
	below := &topic.Children
	groups := map[string]*[]mindTopic{"detached": &below.Detached, "summary": &below.Summary, "callout": &below.Callout}
	for group := range source.child("children").all("topics") {
		into := cmp.Or(groups[group.attribute("type")], &below.Attached)
		for child := range group.all("topic") {
			*into = append(*into, mindTopicOfXML(child, decorations))
		}
	}
	return topic
}

type mindMap struct {
	blocks []Block
	budget gridBudget // each topic's place repeats the titles above it
}

// add writes a topic and all below it. A topic with no title hands its children to its parent.
func (m *mindMap) add(topic mindTopic, depth int, place Place) {
	if strings.Contains(topic.Style.Properties.Decoration, "line-through") {
		return
	}
	below := depth
	if title := tidy(topic.Title); title != "" || depth == 0 {
		place.Topic = strings.TrimPrefix(place.Topic+" > "+strings.ReplaceAll(title, "\n", " "), " > ")
		block := Block{Kind: Item, Level: depth, Text: topic.priority() + topic.role() + title, Place: place}
		if depth == 0 {
			block.Kind, block.Level = Heading, 1
		}
		if below++; !m.budget.spend(1, len(place.Topic)) {
			return
		} else if title != "" {
			m.blocks = append(m.blocks, block)
		}
	}
	m.note(topic.Notes.Plain.Content, place)
	for _, callout := range topic.Children.Callout {
		m.note(callout.Title, place)
	}
	for _, child := range slices.Concat(topic.Children.Attached, topic.Children.Summary, topic.Children.Detached) {
		m.add(child, below, place)
	}
}

func (m *mindMap) note(text string, place Place) {
	if text = tidy(text); text != "" {
		m.blocks = append(m.blocks, Block{Kind: Paragraph, Text: text, Place: place})
	}
}

// priority comes from a marker, of which the first is the highest, or else from a label such as P1.
func (t mindTopic) priority() string {
	for _, marker := range t.Markers {
		if rank, found := strings.CutPrefix(marker.MarkerID, "priority-"); found && numberOr(rank, 0) > 0 {
			return fmt.Sprintf("[P%d] ", min(numberOr(rank, 0)-1, 3))
		}
	}
	for _, label := range t.Labels {
		if label = strings.ToUpper(strings.TrimSpace(label)); slices.Contains([]string{"P0", "P1", "P2", "P3"}, label) {
			return "[" + label + "] "
		}
	}
	return ""
}

// role turns a label that says what a topic is into the prefix that other maps type. Any other label is a tag.
func (t mindTopic) role() string {
	const roles = "|前置|前置条件|步骤|操作步骤|执行步骤|测试步骤|预期|预期结果|期望结果|precondition|step|steps|expected|expected result|"
	for _, label := range t.Labels {
		if label = strings.TrimSpace(label); strings.Contains(roles, "|"+strings.ToLower(label)+"|") && !strings.HasPrefix(t.Title, label) {
			return label + ": "
		}
	}
	return ""
}
