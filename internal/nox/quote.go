package nox

import (
	"context"
	"slices"
	"strings"
	"time"

	"daren/internal/health"
	"daren/internal/provider"
)

type quota struct {
	Used      *provider.Credits `json:"used_credit"`
	Remaining *provider.Credits `json:"remaining_credit"`
	Total     *provider.Credits `json:"total_credit"`
	Available *bool             `json:"execution_available"`
}

func (q quota) balance() *provider.Credits {
	if q.Remaining == nil && q.Total != nil && q.Used != nil {
		return new(*q.Total - *q.Used)
	}
	return q.Remaining
}

// refusalOf returns why no paid call would run, whatever its price.
func (c *Client) refusalOf(q quota) error {
	switch left := q.balance(); {
	case left != nil && *left <= 0:
		return c.fail(provider.OutOfCredit, "the balance is spent")
	case q.Available != nil && !*q.Available:
		return c.fail(provider.PlanLimit, "the account may not run calls")
	}
	return nil
}

type priceList struct {
	Items []struct {
		Action   string            `json:"action"`
		Credit   *provider.Credits `json:"unit_credit"`
		Quantity number            `json:"standard_quantity"`
	} `json:"items"`
}

// price returns the price of an item. The vendor has named its actions with
// get_ before and without, so both are matched.
func (p priceList) price(item provider.Item) (price provider.Credits, found bool) {
	plain := "creator_" + resource(item)
	for _, name := range []string{plain + "_detail", plain} {
		for _, entry := range p.Items {
			if strings.TrimPrefix(entry.Action, "get_") != name || name != plain && !detailed(item) {
				continue
			}
			// A price for some other quantity than one is no unit price.
			if entry.Credit == nil || *entry.Credit < 0 || entry.Quantity.known && entry.Quantity.value != 1 {
				return 0, false
			}
			return *entry.Credit, true
		}
	}
	return 0, false
}

// Quote implements [provider.Provider]. Prices differ by account, so none is assumed.
func (c *Client) Quote(ctx context.Context, items ...provider.Item) (provider.Quote, error) {
	account, err := free[quota](ctx, c, "/quota")
	if err != nil {
		return provider.Quote{}, err
	}
	quote := provider.Quote{Prices: map[provider.Item]provider.Credits{}, Balance: account.balance(), Masks: true}
	if len(items) == 0 {
		return quote, nil
	}
	if err := c.refusalOf(account); err != nil {
		return quote, err
	}
	list, err := c.fetchPrices(ctx, items...)
	for _, item := range items {
		if price, listed := list.price(item); listed {
			quote.Prices[item] = price
		}
	}
	if err == nil && len(quote.Prices) == 0 {
		err = c.fail(provider.Unreadable, "the price list has no unit price for "+string(items[0]))
	}
	return quote, err
}

// fetchPrices returns a price list that has the items, if the provider has one.
func (c *Client) fetchPrices(ctx context.Context, items ...provider.Item) (priceList, error) {
	list, err := free[priceList](ctx, c, "/pricing/tools")
	if _, listed := list.price(provider.Search); !listed && slices.Contains(items, provider.Search) {
		// Only this form of the call is known from a working client.
		var search priceList
		search, err = free[priceList](ctx, c, "/pricing/tools?action=creator_search")
		list.Items = append(list.Items, search.Items...)
	}
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.prices, c.priced = list, c.now()
	}
	return list, err
}

// Price implements [provider.Repricer]. Asking before every call would halve the rate of reads.
func (c *Client) Price(ctx context.Context, item provider.Item) (provider.Credits, bool, error) {
	c.mu.Lock()
	list, fresh := c.prices, c.now().Sub(c.priced) < time.Minute
	c.mu.Unlock()
	if price, sold := list.price(item); sold && fresh {
		return price, true, nil
	}
	list, err := c.fetchPrices(ctx, item)
	price, sold := list.price(item)
	return price, sold, err
}

// Check tests the key with the free call for the balance.
func (c *Client) Check(ctx context.Context) health.Finding {
	account, err := free[quota](ctx, c, "/quota")
	if err == nil {
		err = c.refusalOf(account)
	}
	return provider.Finding(Name, err)
}
