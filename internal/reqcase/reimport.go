package reqcase

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"strconv"
	"strings"

	"sentinel/internal/requirement"
	"sentinel/internal/testcase"
)

// Import lists a document's requirements. With an earlier listing, what is still there keeps its ID and its corrections,
// and the result says what changed. It changes neither argument.
func Import(earlier Listing, read []requirement.Requirement) Listing {
	return ImportBeside(earlier, read, nil)
}

// ImportBeside is Import for a document among others, whose IDs it does not make up again.
func ImportBeside(earlier Listing, read []requirement.Requirement, others []string) Listing {
	listing := Listing{Requirements: make([]Requirement, len(read))}
	for i, req := range read {
		listing.Requirements[i] = listed(req)
	}
	before, after := newSide(earlier.Requirements), newSide(listing.Requirements)
	if len(earlier.Requirements) == 0 {
		if len(others) > 0 {
			giveIDs(before, after, nil, others)
		}
		return listing
	}
	pairUp(before, after)
	giveIDs(before, after, earlier.Retired, others)
	listing.Changes = compare(before, after)

	listing.Retired = map[string]string{}
	maps.Copy(listing.Retired, earlier.Retired)
	for _, old := range before.all() {
		listing.Retired[*old.id] = digest(old.text)
	}
	for _, now := range after.all() {
		delete(listing.Retired, *now.id)
	}
	return listing
}

func listed(req requirement.Requirement) Requirement {
	out := Requirement{
		ID: req.ID, MadeUpID: req.MadeUpID, Title: req.Title, Module: req.Module,
		Priority: cmp.Or(req.Priority, testcase.DefaultPriority), Story: req.Story, Place: req.Place,
	}
	for _, c := range req.Criteria {
		out.Criteria = append(out.Criteria, Criterion{
			ID: c.ID, MadeUpID: c.MadeUpID, Title: c.Title, Text: c.Text, Priority: cmp.Or(c.Priority, out.Priority), Place: c.Place,
			Security: c.Security, SecurityDetected: c.Security, Parts: c.Parts,
		})
	}
	return out
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

func giveIDs(before, after *side, retired map[string]string, others []string) {
	used := idSource{taken: map[string]bool{}, next: map[string]int{}, byDigest: map[string]string{}}
	for _, id := range others {
		used.taken[id] = true
	}
	for id, sum := range retired {
		if !used.taken[id] {
			used.taken[id], used.byDigest[sum] = true, max(id, used.byDigest[sum])
		}
	}
	for _, old := range before.all() {
		used.taken[*old.id] = true
	}
	for _, now := range after.all() {
		used.taken[*now.id] = used.taken[*now.id] || !now.madeUp
	}
	// A requirement may share its ID with its only criterion, so each kind is numbered by itself.
	for _, now := range used.keep(after.requirements) {
		*now.id = used.fresh(now, *now.id)
	}
	for _, now := range used.keep(after.criteria) {
		wanted := *now.id
		if rest, ok := strings.CutPrefix(wanted, now.parent.readID); ok && (rest == "" || rest[0] == '.') {
			wanted = *now.parent.id + rest
		}
		*now.id = used.fresh(now, wanted)
	}
}

// idSource hands out IDs that have never named anything else.
type idSource struct {
	taken    map[string]bool
	given    map[string]bool   // in this import, to entries of one kind
	next     map[string]int    // by stem, the number that was last tried
	byDigest map[string]string // retired IDs
}

// keep gives entries the IDs that they had, and returns those that need one.
func (s *idSource) keep(entries []*entry) (rest []*entry) {
	s.given = make(map[string]bool, len(entries))
	for _, now := range entries {
		if !now.madeUp {
			s.given[*now.id] = true
		}
	}
	for _, now := range entries {
		switch {
		case !now.madeUp:
		case now.partner != nil && !s.given[*now.partner.id]:
			*now.id = *now.partner.id
			s.given[*now.id] = true
		default:
			rest = append(rest, now)
		}
	}
	return rest
}

// fresh counts on from AUTH-1.2 to AUTH-1.3, and from R-3FA2C1 to R-3FA2C1~2.
func (s *idSource) fresh(now *entry, id string) string {
	if retired := s.byDigest[digest(now.text)]; retired != "" && !s.given[retired] {
		id = retired
	} else {
		stem, number := id+"~", 1
		if dot := strings.LastIndexAny(id, ".~"); dot >= 0 {
			if n, err := strconv.Atoi(id[dot+1:]); err == nil {
				stem, number = id[:dot+1], n
			}
		}
		for s.taken[id] || s.given[id] {
			s.next[stem] = max(s.next[stem], number) + 1
			id = stem + strconv.Itoa(s.next[stem])
		}
	}
	s.given[id] = true
	return id
}

func compare(before, after *side) (changes Changes) {
	for _, now := range after.criteria {
		criterion := now.criterion
		if now.partner == nil {
			changes.Added = append(changes.Added, Change{ID: criterion.ID, Text: criterion.Text})
			continue
		}
		old := now.partner.criterion
		if old.SecurityCorrected || old.Security != old.SecurityDetected {
			criterion.Security, criterion.SecurityCorrected = old.Security, true
		}
		if now.text == now.partner.text {
			changes.Verbatim++
		} else if now.parent.title != "" && now.parent.title == now.partner.parent.title && (now.madeUp || now.title == now.partner.title) {
			changes.Reworded++
		}
		var was map[string]string
		for _, field := range [][3]string{
			{"id", old.ID, criterion.ID}, {"title", old.Title, criterion.Title},
			{"text", old.Text, criterion.Text}, {"priority", old.Priority, criterion.Priority},
		} {
			if field[1] != field[2] {
				if was == nil {
					was = map[string]string{}
				}
				was[field[0]] = field[1]
			}
		}
		if was != nil {
			changes.Changed = append(changes.Changed, Change{ID: criterion.ID, Text: criterion.Text, Was: was})
		}
	}
	for _, old := range before.criteria {
		if old.partner == nil {
			changes.Removed = append(changes.Removed, Change{ID: old.criterion.ID, Text: old.criterion.Text})
		}
	}
	return changes
}
