MeshTriangle[] triangles
geometry_msgs/Point[] vertices
