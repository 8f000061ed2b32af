package cdp

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestAnswersFindTheirCallsInAnyOrder(t *testing.T) {
	session := sessionWith(t, func(p peer) {
		first, second := p.receive(), p.receive()
		p.say(`{"id":999,"result":{}}`)
		p.answer(second, `{"n":2}`)
		p.answer(first, `{"n":1}`)
	})
	for i, call := range []*Pending{session.Send("A.one", nil), session.Send("A.two", nil)} {
		if result, err := call.Wait(t.Context()); err != nil || result.Get("n").Int() != int64(i+1) {
			t.Errorf("call %d got %s, %v", i+1, result, err)
		}
	}
}

func TestEventsAreSeenBeforeALaterAnswer(t *testing.T) {
	session := sessionWith(t, func(p peer) {
		call := p.receive()
		p.say(`{"method":"A.happened","params":{"what":"it"},"sessionId":"child"}`)
		p.answer(call, `{}`)
	})
	var seen Event
	session.Listen(func(event Event) { seen = event })
	if err := session.Do(t.Context(), "A.enable", nil); err != nil || seen.SessionID != "child" || seen.Params.Get("what").Str != "it" {
		t.Errorf("saw %+v, %v", seen, err)
	}
}

func TestAProtocolErrorNamesItsCall(t *testing.T) {
	session := sessionWith(t, func(p peer) { p.say(`{"id":%d,"error":{"message":"Not now"}}`, p.receive().Get("id").Int()) })
	if err := session.Do(t.Context(), "A.try", nil); !Refused(err, "Not now") || !strings.Contains(err.Error(), "A.try") {
		t.Errorf("got %v", err)
	}
}

func TestASilentPeerCostsOneCallAndNotTheConnection(t *testing.T) {
	session := sessionWith(t, func(p peer) {
		p.receive()
		p.answer(p.receive(), `{}`)
	})
	wantCode(t, session.Do(soon(t), "A.ignored", nil), "no_answer")
	if err := session.Do(t.Context(), "A.answered", nil); err != nil {
		t.Error(err)
	}
}

func TestAnInterruptIsNoFaultOfTheTab(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	session := sessionWith(t, func(p peer) {
		p.receive()
		cancel()
	})
	if err := session.Do(ctx, "A.slow", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPeerThatStopsReadingCannotHoldACall(t *testing.T) {
	session := sessionWith(t, func(peer) {})
	wantCode(t, session.Do(soon(t), "A.large", Params{"text": strings.Repeat("x", 32<<20)}), "no_answer")
	wantCode(t, session.Do(soon(t), "A.small", nil), "no_answer")
}

func TestSmallCallsDoNotOvertakeALargeOne(t *testing.T) {
	session := sessionWith(t, func(p peer) {
		first, second := p.receive(), p.receive()
		p.answer(second, `{"after":`+first.Get("method").Raw+`}`)
	})
	session.Send("A.large", Params{"text": strings.Repeat("x", 4<<20)})
	if result, err := session.Call(t.Context(), "A.small", nil); err != nil || result.Get("after").Str != "A.large" {
		t.Errorf("got %s, %v", result, err)
	}
}

func TestNonsenseEndsTheConnection(t *testing.T) {
	for _, nonsense := range []string{
		"", "hello", "<html>", "[1,2]", "{}", `{"id":1}`, `{"id":`, "\x00\xff", `{"id":1,"result":{"value":"cut sh`, `{"id":1,"result":[7]}`,
	} {
		session := sessionWith(t, func(p peer) {
			p.receive()
			p.say("%s", nonsense)
		})
		wantCode(t, session.Do(t.Context(), "A.call", nil), "bad_endpoint")
	}
}

func TestACloseMidCallFailsThatCallAndAllLaterOnes(t *testing.T) {
	session := sessionWith(t, func(p peer) {
		p.receive()
		_ = p.CloseNow()
	})
	wantCode(t, session.Do(t.Context(), "A.call", nil), "disconnected")
	wantCode(t, session.Do(t.Context(), "A.later", nil), "disconnected")
}

func TestOneTargetsEndSparesTheOthers(t *testing.T) {
	for event, code := range map[string]string{
		`{"method":"Target.detachedFromTarget","params":{"sessionId":"one"}}`: "tab_closed",
		`{"method":"Inspector.targetCrashed","params":{},"sessionId":"one"}`:  "tab_crashed",
	} {
		root := sessionWith(t, func(p peer) {
			p.receive()
			p.say("%s", event)
			p.answer(p.receive(), `{}`)
		})
		wantCode(t, root.Child("one").Do(t.Context(), "A.call", nil), code)
		if err := root.Child("other").Do(t.Context(), "A.call", nil); err != nil {
			t.Error(err)
		}
	}
}
