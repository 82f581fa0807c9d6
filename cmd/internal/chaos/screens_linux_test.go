package chaos

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"daren/internal/fake"
)

// What people read. The words are spelt out here, so that the tests do not take the product's for them.
const (
	working     = "正在处理…"
	gaveUp      = "试了三次"
	modelFailed = "模型"
	toolFailed  = "失败了，没有做成"
	clickFailed = "请再试一次"
	notYours    = "这张卡要由 "
	cancelled   = "已取消"
	saved       = "✓ 需求已保存"
	bought      = "实扣"
	unsure      = "可能已扣费"
	notCharged  = "没有扣费"
)

// patience outlasts several leases in a row.
const patience = 4 * time.Minute

var tokens = regexp.MustCompile(`zq[a-z]{4}`)

// A post is as it looks now, with the errand that it has been about. A card
// may name an older errand too, as the value that it replaces.
type post struct {
	fake.Post
	token string
}

func (p post) says(words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(p.Text, w) })
}

// screens holds what each room shows, as the platforms report it.
type screens struct {
	mu    sync.Mutex
	rooms map[string]*screen
}

type screen struct {
	posts   []post
	changed chan struct{} // closed and replaced at each change
}

func newScreens() *screens { return &screens{rooms: map[string]*screen{}} }

func (s *screens) room(id string) *screen {
	if s.rooms[id] == nil {
		s.rooms[id] = &screen{changed: make(chan struct{})}
	}
	return s.rooms[id]
}

func (s *screens) show(p fake.Post) {
	s.mu.Lock()
	defer s.mu.Unlock()
	room := s.room(p.Room)
	i := slices.IndexFunc(room.posts, func(old post) bool { return old.ID == p.ID })
	if i < 0 {
		i, room.posts = len(room.posts), append(room.posts, post{})
	}
	room.posts[i] = post{p, slices.Max(append(tokens.FindAllString(p.Text, -1), room.posts[i].token))}
	close(room.changed)
	room.changed = make(chan struct{})
}

func (s *screens) posts(room string) []post {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.room(room).posts)
}

func (s *screens) all() (posts []post) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, room := range s.rooms {
		posts = append(posts, room.posts...)
	}
	return posts
}

// await reports whether a room came to show what done looks for.
func (s *screens) await(ctx context.Context, room string, done func([]post) bool) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		s.mu.Lock()
		changed, finished := s.room(room).changed, done(s.room(room).posts)
		s.mu.Unlock()
		if finished {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

func saying(words ...string) func(post) bool { return func(p post) bool { return p.says(words...) } }

func count[T any](all []T, match func(T) bool) (n int) {
	for _, one := range all {
		if match(one) {
			n++
		}
	}
	return n
}
