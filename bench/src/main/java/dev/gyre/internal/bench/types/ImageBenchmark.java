package dev.gyre.internal.bench.types;

import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A large message. Its pixels belong to the camera and the application, so their number should cost nothing. */
public class ImageBenchmark extends TypeBenchmark {
    private static final int WIDTH = 1024;
    private static final int MAX_BYTES = 16 << 20;

    @Param({"1024", "1048576", "16777216"})
    public int bytes;

    private final Codec<Image, Image.View, Image.Builder> codec = new Codec<>(Image.TYPE, MAX_BYTES + 128);

    @Setup
    public void prepare() {
        build();
    }

    @Benchmark
    public int build() {
        Image.Builder image = codec.begin();
        image.header().stamp(1, 2).frameId("camera");
        ArrayBuilder.OfByte pixels = image.height(bytes / WIDTH)
                .width(WIDTH)
                .encoding("mono8")
                .step(WIDTH)
                .data();
        pixels.buffer().putByte(bytes - 1, (byte) 1);
        pixels.size(bytes);
        return codec.finish();
    }

    @Benchmark
    public int open() {
        Image.View image = codec.open();
        return image.encoding().contentEquals("mono8")
                ? image.data().buffer().getByte(image.height() * image.step() - 1)
                : 0;
    }
}
