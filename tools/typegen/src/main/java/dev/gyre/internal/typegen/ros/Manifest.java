package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.SourceException;
import java.io.IOException;
import java.nio.file.Path;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads a ROS package's {@code package.xml}. */
final class Manifest {
    static final String FILE_NAME = "package.xml";

    private Manifest() {}

    static String nameIn(Path file) {
        for (Node child = parse(file).getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child.getNodeName().equals("name")) {
                return child.getTextContent().strip();
            }
        }
        throw Location.startOf(file).error("the package has no <name>");
    }

    private static Node parse(Path file) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true); // It then fetches nothing.
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler()); // The default one also prints each error.
            return parser.parse(file.toFile()).getDocumentElement();
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new SourceException(file + ": cannot be read: " + e.getMessage());
        }
    }
}
