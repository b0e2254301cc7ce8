package dev.gyre.internal.cli.demo;

import dev.gyre.ros2.sensor_msgs.msg.Image;

/** The camera's picture: grey bars that scroll with the frame's number, so that a damaged frame can be told. */
final class TestCard {
    private static final int WIDTH = 1920;
    private static final int HEIGHT = 1080;
    private static final int ROW_BYTES = 3 * WIDTH;

    static final int BYTES = ROW_BYTES * HEIGHT;

    private TestCard() {}

    static void draw(Image.Builder image, long number) {
        var data = image.height(HEIGHT)
                .width(WIDTH)
                .encoding("rgb8")
                .step(ROW_BYTES)
                .data();
        var pixels = data.buffer();
        for (int row = 0; row < HEIGHT; row++) {
            pixels.setMemory(row * ROW_BYTES, ROW_BYTES, shade(number, row));
        }
        data.size(BYTES);
    }

    /** Reads the frame where it lies, along its diagonal. */
    static boolean isIntact(Image.View image, long number) {
        var data = image.data();
        boolean isIntact = data.size() == BYTES;
        for (int row = 0; isIntact && row < HEIGHT; row++) {
            isIntact = data.get(row * ROW_BYTES + row * ROW_BYTES / HEIGHT) == shade(number, row);
        }
        return isIntact;
    }

    private static byte shade(long number, int row) {
        return (byte) (number + row);
    }
}
