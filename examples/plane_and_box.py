"""A plane and a box for points in 3-D. Run it as `python -m examples.plane_and_box`.

The plane passes through the mean, and its normal is the axis of least variance. A cube has no
principal axes: its three variances are equal, so any axes will do, and its box may sit askew.
"""

from math import acos, degrees

from purepca import PCA, Matrix, Vector, covariance, jacobi


def cross(u, v):
    return Vector([u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]])


def oriented_box(points):
    """The center, the axes as rows, and the sides of a box around them. axes[2] is the normal."""
    u, v, _ = Matrix(PCA(3).fit(points).components_)
    axes = Matrix([u, v, cross(u, v)])  # PCA's own third axis is left-handed half of the time
    along = (Matrix(points) @ axes.T).columns
    low, high = Vector(map(min, along)), Vector(map(max, along))
    return (low + high) / 2 @ axes, axes, high - low


if __name__ == "__main__":
    tilt = Matrix([[2, 3, 6], [3, -6, 2], [6, 2, -3]]) / 7
    brick = Matrix([x, y, z] for x in (0, 4) for y in (0, 2) for z in (0, 1)) @ tilt
    print("sides of the brick:", *(f"{side:.2f}" for side in oriented_box(brick)[2]))

    # Beside the square of its length, a covariance rounds away the square of this strip's width.
    strip = Matrix([x, y, 0] for x in (0, 1, 3) for y in (0, 1e-9)) @ tilt
    for name, P in ("PCA", oriented_box(strip)[1]), ("covariance", jacobi(covariance(strip))[1]):
        print(f"normal by {name}: {degrees(acos(min(1, abs(P[2] @ tilt[2])))):.0f} degrees off")
