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
	inOrder bool
}

func newSchedule(program *Program, settings Settings) *schedule {
	s, number, byFile := &schedule{inOrder: settings.Workers == 1}, 0, map[string]*queue{}
	for i, c := range program.cases {
		rows := c.Rows
		if len(rows) == 0 {
			rows = []testcase.Row{{}}
		}
		for _, row := range rows {
			number++
			if program.Planned[i].Skip != "" {
				continue
			}
			if byFile[c.File] == nil || settings.Parallel {
				byFile[c.File] = &queue{}
				s.waiting = append(s.waiting, byFile[c.File])
			}
			q := byFile[c.File]
			q.jobs = append(q.jobs, job{number: number, c: c, row: row, turns: program.turns[i], planned: &program.Planned[i]})
			q.steps += len(program.turns[i])
		}
	}
	heap.Init(s)
	return s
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
	if s.inOrder || a.steps == b.steps {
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
