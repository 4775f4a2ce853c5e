// Times DetourCrowd on a flat square. The `creatures` benchmark builds and runs this.
//
// Input: the side in metres, the warm ticks, the timed ticks, 1 for obstacle avoidance or 0 for
// separation alone, and then a line for each agent: the x and z of its start and of its goal.
// Output: the median CPU seconds of a tick, and the mean metres by which an agent got nearer.

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <vector>

namespace {

// Those of Underfoot's default walker.
constexpr float RADIUS = 0.3f, HEIGHT = 1.8f, SPEED = 3.0f, TICK = 0.05f;

struct Trip {
    float from[3], to[3];
};

void require(bool holds, const char* what) {
    if (!holds) {
        std::cerr << "could not " << what << "\n";
        std::exit(1);
    }
}

// One polygon, which is the least work that a mesh can give the crowd.
void build_square(dtNavMesh& mesh, unsigned short side) {
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, 0xffff, 0xffff, 0xffff, 0xffff};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams params{};
    params.verts = corners;
    params.vertCount = params.nvp = 4;
    params.polys = polygon;
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.bmax[0] = params.bmax[2] = side;
    params.bmax[1] = params.cs = params.ch = 1;
    params.walkableHeight = HEIGHT;
    params.walkableRadius = RADIUS;
    params.walkableClimb = 0.5f;
    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size), "build the mesh");
    require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
}

// With few samples and Underfoot's own short range, and no optimising of paths.
void populate(dtCrowd& crowd, const std::vector<Trip>& trips, bool avoids) {
    dtObstacleAvoidanceParams sampling = *crowd.getObstacleAvoidanceParams(0);
    sampling.adaptiveDivs = 5;
    sampling.adaptiveRings = 2;
    sampling.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &sampling);
    dtCrowdAgentParams params{};
    params.radius = RADIUS;
    params.height = HEIGHT;
    params.maxSpeed = SPEED;
    params.maxAcceleration = SPEED / TICK;
    params.collisionQueryRange = 4 * RADIUS;
    params.separationWeight = 2;
    params.updateFlags = avoids ? DT_CROWD_OBSTACLE_AVOIDANCE : DT_CROWD_SEPARATION;
    for (const Trip& trip : trips) {
        const int index = crowd.addAgent(trip.from, &params);
        require(index >= 0, "add an agent");
        const dtPolyRef square = crowd.getAgent(index)->corridor.getFirstPoly();
        require(crowd.requestMoveTarget(index, square, trip.to), "send an agent");
    }
}

double distance(const float* one, const float* other) {
    return std::hypot(one[0] - other[0], one[2] - other[2]);
}

}  // namespace

int main() {
    unsigned short side = 0;
    int warm_ticks = 0, ticks = 0;
    bool avoids = false;
    std::cin >> side >> warm_ticks >> ticks >> avoids;
    std::vector<Trip> trips;
    for (Trip trip{}; std::cin >> trip.from[0] >> trip.from[2] >> trip.to[0] >> trip.to[2];) {
        trips.push_back(trip);
    }
    require(ticks > 0 && !trips.empty(), "read the crowd");

    dtNavMesh mesh;
    build_square(mesh, side);
    dtCrowd crowd;
    require(crowd.init(static_cast<int>(trips.size()), RADIUS, &mesh), "make the crowd");
    populate(crowd, trips, avoids);

    std::vector<double> seconds;
    for (int tick = -warm_ticks; tick < ticks; ++tick) {
        const std::clock_t start = std::clock();
        crowd.update(TICK, nullptr);
        if (tick >= 0) seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::sort(seconds.begin(), seconds.end());
    double gained = 0;
    for (std::size_t index = 0; index < trips.size(); ++index) {
        const float* at = crowd.getAgent(static_cast<int>(index))->npos;
        gained += distance(trips[index].from, trips[index].to) - distance(at, trips[index].to);
    }
    std::cout << seconds[seconds.size() / 2] << " " << gained / trips.size() << "\n";
}
