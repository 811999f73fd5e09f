package server

import (
	"context"
	"log/slog"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAPanicIsA500ThatOnlyTheLogExplains(t *testing.T) {
	var log strings.Builder
	s := New(Parts{Log: slog.New(slog.NewTextHandler(&log, nil))})
	routeAction(s, endpoint{pattern: "GET /broken", id: "broken", need: anyone}, func(context.Context, *nothing) error { panic("inner detail") })
	answer := httptest.NewRecorder()
	s.ServeHTTP(answer, httptest.NewRequest("GET", APIPrefix+"/broken", nil))
	if answer.Code != 500 || strings.Contains(answer.Body.String(), "inner detail") || !strings.Contains(log.String(), "inner detail") {
		t.Errorf("got %d %s, and the log has %s", answer.Code, answer.Body, &log)
	}
}
