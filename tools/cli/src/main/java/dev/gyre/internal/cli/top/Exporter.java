package dev.gyre.internal.cli.top;

import dev.gyre.internal.cli.common.CommandFailure;
import io.prometheus.metrics.core.metrics.Info;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Objects;
import java.util.function.Supplier;

/** Serves frames to Prometheus, one for each scrape. Only {@code --serve} loads it, and with it Prometheus's library. */
final class Exporter implements AutoCloseable {
    private final InetAddress address;
    private final HTTPServer server;

    /** The frames must be cumulative. Any thread may ask for one. */
    Exporter(InetAddress address, int port, Supplier<Frame> frames) {
        this.address = address;
        var registry = new PrometheusRegistry();
        MultiCollector collector = () -> PrometheusFrames.snapshots(frames.get());
        registry.register(collector);
        Info.builder()
                .name("gyre_build_info")
                .help("The release of Gyre that exports these metrics.")
                .labelNames("version")
                .register(registry)
                .addLabelValues(
                        Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), ""));
        try {
            server = HTTPServer.builder()
                    .inetAddress(address)
                    .port(port)
                    .registry(registry)
                    .buildAndStart();
        } catch (IOException e) {
            throw CommandFailure.notDone("cannot listen on port %d of %s: %s; choose another with --serve or --bind"
                    .formatted(port, address.getHostAddress(), e.getMessage()));
        }
    }

    String url() {
        String host = address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
        return "http://%s:%d/metrics".formatted(host, server.getPort());
    }

    @Override
    public void close() {
        server.close();
    }
}
