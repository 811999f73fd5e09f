package guard

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"sentinel/internal/failure"
)

// AddressRule reports whether an address is forbidden. With any rule the names of metadata services are forbidden too; nil forbids nothing.
type AddressRule func(netip.Addr) bool

var metadataRanges = sync.OnceValue(func() (ranges []netip.Prefix) {
	for _, text := range []string{
		"169.254.0.0/16", "fe80::/10", // link-local, where most clouds answer
		"fd00:ec2::/32",       // Amazon
		"fd20:ce::254/128",    // Google
		"fd00:c1::/32",        // Oracle
		"fd00:42::42/128",     // Scaleway
		"fd00:a9fe:a9fe::/48", // Akamai
		"100.100.100.200/32",  // Alibaba
		"100.96.0.96/32",      // Volcano Engine
		"168.63.129.16/32",    // Azure
		"192.0.0.192/32",      // Oracle
	} {
		ranges = append(ranges, netip.MustParsePrefix(text))
	}
	return ranges
})

// IsMetadataAddress reports whether an address is link-local or a cloud's metadata service, in any spelling.
func IsMetadataAddress(address netip.Addr) bool {
	address = address.WithZone("").Unmap()
	if !address.IsValid() || address.IsLinkLocalMulticast() {
		return true
	}
	return slices.ContainsFunc(append(embedded(address), address), func(one netip.Addr) bool {
		return slices.ContainsFunc(metadataRanges(), func(within netip.Prefix) bool { return within.Contains(one) })
	})
}

// embedded lists the IPv4 addresses that a gateway may take an IPv6 address for.
func embedded(address netip.Addr) []netip.Addr {
	b := address.As16()
	at := func(i, j, k, l int) netip.Addr { return netip.AddrFrom4([4]byte{b[i], b[j], b[k], b[l]}) }
	switch text := string(b[:]); {
	case address.Is4():
	case strings.HasPrefix(text, "\x00\x64\xff\x9b"): // NAT64, with a prefix of 96, 64, 56 or 48 bits
		return []netip.Addr{at(12, 13, 14, 15), at(9, 10, 11, 12), at(7, 9, 10, 11), at(6, 7, 9, 10)}
	case strings.HasPrefix(text, "\x20\x02"): // 6to4
		return []netip.Addr{at(2, 3, 4, 5)}
	case [8]byte(b[:8]) == [8]byte{}: // IPv4-compatible and IPv4-translated
		return []netip.Addr{at(12, 13, 14, 15)}
	}
	return nil
}

// IsMetadataHost reports whether a host name is that of a cloud's metadata service.
func IsMetadataHost(host string) bool {
	switch strings.TrimRight(asciiHost(host), ".") {
	case "metadata.google.internal", "metadata.goog", "metadata.tencentyun.com", "instance-data", "instance-data.ec2.internal",
		"api.metadata.cloud.ibm.com", "metadata.platformequinix.com", "metadata.packet.net":
		return true
	}
	return false
}

// ForbiddenAddress is the code of the rule's refusals.
const ForbiddenAddress = "forbidden_address"

// RefuseAddress is the failure for a host that the rule forbids.
func RefuseAddress(host string) *failure.Failure {
	return failure.New(failure.Policy, ForbiddenAddress, "%s is a link-local or cloud-metadata address, which runs on this server cannot reach",
		"%s 是链路本地或云元数据地址，此服务器上的运行不能访问", host).
		Try("give the application an ordinary address", "请为被测应用使用普通地址")
}

// Dial connects, judging each address that the name resolves to just before it is used, so that a changing DNS answer gains nothing.
func (forbids AddressRule) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	var dialer net.Dialer
	if forbids != nil {
		host, _, _ := net.SplitHostPort(address) // the dialer reports a bad address
		if IsMetadataHost(host) {
			return nil, RefuseAddress(host)
		}
		dialer.Control = func(_, resolved string, _ syscall.RawConn) error {
			if to, err := netip.ParseAddrPort(resolved); err != nil || forbids(to.Addr()) {
				return RefuseAddress(host)
			}
			return nil
		}
	}
	return dialer.DialContext(ctx, network, address)
}

// CheckHost is for a host that a proxy will connect to. A name that only the proxy can resolve is left to it.
func (forbids AddressRule) CheckHost(ctx context.Context, host string) error {
	if forbids == nil {
		return nil
	}
	if IsMetadataHost(host) {
		return RefuseAddress(host)
	}
	literal, isLiteral := literalAddress(host)
	addresses := []netip.Addr{literal}
	if !isLiteral {
		addresses, _ = net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	}
	if slices.ContainsFunc(addresses, func(address netip.Addr) bool { return forbids(address.Unmap()) }) {
		return RefuseAddress(host)
	}
	return nil
}

// literalAddress also reads IPv4 as C libraries do: in octal or hexadecimal, and with a last part that fills the rest.
func literalAddress(host string) (netip.Addr, bool) {
	if address, err := netip.ParseAddr(host); err == nil {
		return address, true
	}
	parts := strings.Split(strings.TrimSuffix(asciiHost(host), "."), ".")
	var value uint64
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 32 - 8*i
		}
		number, err := strconv.ParseUint(part, 0, bits)
		if err != nil || i > 3 {
			return netip.Addr{}, false
		}
		value = value<<bits | number
	}
	return netip.AddrFrom4([4]byte{byte(value >> 24), byte(value >> 16), byte(value >> 8), byte(value)}), true
}
