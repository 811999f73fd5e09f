package engine

import (
	"container/heap"
	"sync"

	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// job is one instance of a program.
type job struct {
	number  int
	c       *testcase.Case
	row     testcase.Row
	turns   []Turn
	planned *record.Case
}

// queue is instances that must run in order: those of one file, unless the run is parallel.
type queue struct {
	jobs  []job
	steps int // that its jobs have left
}

// schedule hands out instances. Several workers take from whichever queue has the most left, so that
// all queues end together and none runs on alone. A single worker takes the queues in their order.
type schedule struct {
	mu      sync.Mutex
	waiting []*queue // a heap of those that no worker has
	byFile  map[string]*queue
	workers int
}

// newSchedules gives the parts of a run, which follow one another. Generated cases that write make the second, so that no probe
// of the first finds a record that is about to be deleted. Cases that run alone make the third.
func newSchedules(program *Program, settings Settings) (parts []*schedule) {
	for _, workers := range []int{settings.Workers, settings.Workers, 1} {
		parts = append(parts, &schedule{workers: workers, byFile: map[string]*queue{}})
	}
	number := 0
	for i, c := range program.cases {
		s := parts[0]
		if c.Alone {
			s = parts[2]
		} else if c.Generated && c.Writes {
			s = parts[1]
		}
		rows := c.Rows
		if len(rows) == 0 {
			rows = []testcase.Row{{}}
		}
		for _, row := range rows {
			number++
			if program.Planned[i].Skip != "" {
				continue
			}
			if s.byFile[c.File] == nil || settings.Parallel && !c.Follows {
				s.byFile[c.File] = &queue{}
				s.waiting = append(s.waiting, s.byFile[c.File])
			}
			q := s.byFile[c.File]
			q.jobs = append(q.jobs, job{number: number, c: c, row: row, turns: program.turns[i], planned: &program.Planned[i]})
			q.steps += len(program.turns[i])
		}
	}
	for _, part := range parts {
		heap.Init(part)
	}
	return parts
}

// next takes back the queue whose first job a worker has run, if any, and gives it the one to run from next; or nil if there is none.
func (s *schedule) next(done *queue) *queue {
	s.mu.Lock()
	defer s.mu.Unlock()
	if done != nil && len(done.jobs) > 1 {
		done.steps -= len(done.jobs[0].turns)
		done.jobs = done.jobs[1:]
		heap.Push(s, done)
	}
	if len(s.waiting) == 0 {
		return nil
	}
	return heap.Pop(s).(*queue)
}

func (s *schedule) Less(i, j int) bool {
	a, b := s.waiting[i], s.waiting[j]
	if s.workers == 1 || a.steps == b.steps {
		return a.jobs[0].number < b.jobs[0].number
	}
	return a.steps > b.steps
}

func (s *schedule) Len() int      { return len(s.waiting) }
func (s *schedule) Swap(i, j int) { s.waiting[i], s.waiting[j] = s.waiting[j], s.waiting[i] }
func (s *schedule) Push(q any)    { s.waiting = append(s.waiting, q.(*queue)) }

func (s *schedule) Pop() any {
	last := s.waiting[len(s.waiting)-1]
	s.waiting = s.waiting[:len(s.waiting)-1]
	return last
}
