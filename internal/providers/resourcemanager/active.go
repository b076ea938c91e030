package resourcemanager

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/clusterdeck/clusterdeck/internal/problem"
)

// Info describes a ResourceManager.
type Info struct {
	URL           string `xml:"-"`
	StartedOn     int64  `xml:"startedOn"` // milliseconds since 1970; it changes with a restart
	State         string `xml:"state"`
	HAState       string `xml:"haState"`
	HadoopVersion string `xml:"hadoopVersion"`
}

// Info describes the active ResourceManager.
func (c *Client) Info(ctx context.Context) (info Info, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	err = c.onActive(ctx, true, func(ctx context.Context, base string) (err error) {
		info, err = c.activeInfo(ctx, base)
		return err
	})
	return info, err
}

// LastActive is the URL that answered last as the active one, or empty. It makes no call.
func (c *Client) LastActive() string {
	if last := c.active.Load(); last != nil {
		return *last
	}
	return ""
}

func (c *Client) activeInfo(ctx context.Context, base string) (Info, error) {
	info, asked := Info{URL: base}, call{method: http.MethodGet, path: "/info"}
	asked.read = readXML("clusterInfo", &info)
	switch err := c.send(ctx, base, asked); {
	case err != nil:
		return Info{}, err
	case info.HAState == "":
		return Info{}, readError(ctx, base, asked, errors.New("no <haState> element"))
	case info.HAState != "ACTIVE":
		return Info{}, standby.Err(problem.Unavailable, "url", base)
	}
	return info, nil
}

// do gives a call more than the usual time for as long as its ResourceManager shows that it is alive.
func (c *Client) do(ctx context.Context, call call) error {
	ctx, cancel := context.WithTimeout(ctx, c.longestCall)
	defer cancel()
	ctx, silence, stop := c.withSilenceLimit(ctx)
	defer stop()
	return c.onActive(ctx, call.method == http.MethodGet, func(ctx context.Context, base string) error {
		// The asking must end with the call: it can hold the error that ended ctx, which the caller goes on to change.
		var asking sync.WaitGroup
		defer asking.Wait()
		ctx, answered := context.WithCancel(ctx)
		defer answered()
		asking.Go(func() { c.postponeWhileActive(ctx, base, silence) })
		return c.send(ctx, base, call)
	})
}

// onActive tries the ResourceManager that was active last, and looks for another if that one fails.
// A write is sent again only when the first cannot have been carried out.
func (c *Client) onActive(ctx context.Context, reading bool, try func(context.Context, string) error) error {
	if len(c.bases) == 1 {
		c.active.Store(&c.bases[0])
		return try(ctx, c.bases[0])
	}
	if last := c.active.Load(); last != nil {
		err := try(ctx, *last)
		if !problem.Is(err, problem.Unavailable) {
			return err
		}
		c.active.CompareAndSwap(last, nil)
		neverArrived := standby.In(err) || unreachable.In(err)
		if ctx.Err() != nil || unreadable.In(err) || (!reading && !neverArrived) {
			return err
		}
	}
	base, err := c.findActive(ctx)
	if err != nil {
		return final(err)
	}
	c.active.Store(&base)
	return try(ctx, base)
}

// findActive asks all at once, so that one that hangs delays nothing.
func (c *Client) findActive(ctx context.Context) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type answer struct {
		base string
		err  error
	}
	answers := make(chan answer, len(c.bases))
	for _, base := range c.bases {
		go func() {
			_, err := c.activeInfo(ctx, base)
			answers <- answer{base, err}
		}()
	}
	failures := map[string]*problem.Error{}
	for range c.bases {
		got := <-answers
		if got.err == nil {
			return got.base, nil
		}
		failures[got.base] = problem.Of(got.err)
	}
	all := noneActive.Err(problem.Rejected, "count", len(c.bases))
	for _, base := range c.bases {
		all.Problems = append(all.Problems, failures[base].Problems...)
		if failures[base].Class != problem.Rejected {
			all.Class = problem.Unavailable
		}
	}
	return "", all
}
