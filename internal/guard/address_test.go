package guard

import (
	"net/netip"
	"testing"
)

func TestMetadataAddressesAreKnownInEverySpelling(t *testing.T) {
	for want, addresses := range map[bool][]string{
		true: {
			"169.254.169.254", "169.254.0.0", "169.254.255.255", "fe80::1", "febf::1", "fe80::1%eth0", "fd00:ec2::254", "fd00:ec2::254%2",
			"100.100.100.200", "168.63.129.16", "192.0.0.192", "::ffff:169.254.169.254", "::ffff:168.63.129.16%x", "::169.254.169.254",
			"::ffff:0:a9fe:a9fe", "64:ff9b::a9fe:a9fe", "64:ff9b::100.100.100.200", "64:ff9b:1:a9fe:a9:fe00::", "2002:a9fe:a9fe::1", "ff02::1",
		},
		false: {
			"127.0.0.1", "::1", "10.0.0.1", "192.168.1.1", "169.253.255.255", "169.255.0.0", "100.100.100.201", "168.63.129.17",
			"fec0::1", "fd00::1", "2001:db8::a9fe:a9fe", "::ffff:10.0.0.1", "64:ff9b::8.8.8.8",
		},
	} {
		for _, address := range addresses {
			if IsMetadataAddress(netip.MustParseAddr(address)) != want {
				t.Errorf("%s: want %v", address, want)
			}
		}
	}
}

func TestMetadataHosts(t *testing.T) {
	for host, want := range map[string]bool{
		"metadata.google.internal": true, "METADATA.Google.Internal.": true, "metadata.tencentyun.com": true,
		"metadata.shop.test": false, "metadata.google.internal.shop.test": false, "": false,
	} {
		if IsMetadataHost(host) != want {
			t.Errorf("%q: want %v", host, want)
		}
	}
}

func TestAHostForAProxyIsReadAsCLibrariesReadIt(t *testing.T) {
	for _, host := range []string{"10.1.2.3", "167838211", "0x0a010203", "012.1.2.3", "10.66051", "10.1.515."} {
		if address, _ := literalAddress(host); address != netip.MustParseAddr("10.1.2.3") {
			t.Errorf("%s was read as %s", host, address)
		}
	}
	for _, host := range []string{"shop.test", "1.2.3.4.5", "1.2.3.4.5.6", "256.1.1.1", ""} {
		if address, is := literalAddress(host); is {
			t.Errorf("%q was read as %s", host, address)
		}
	}
}
