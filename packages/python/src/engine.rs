//! An open world. Each call lets go of the GIL, and reads run side by side.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, RwLock};

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use underfoot_core::api::parse_params;
use underfoot_engine::{
    self as engine, Answer, CallError, OpenOptions, Positions, TerrainArray, Threads,
};

use crate::errors::{not_opened, refused};
use crate::json;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The size, the cells and the palette.
type Terrain<'py> = (Vec<u32>, PyReadonlyArray1<'py, u16>, Vec<String>);
/// The statuses, the costs, the offsets and the coordinates.
type Routes<'py> = (Array<'py, u8>, Array<'py, f64>, Array<'py, usize>, Array<'py, f64>);

#[pyclass(frozen, weakref, module = "underfoot._native")]
pub(crate) struct Engine {
    state: RwLock<State>,
    /// How many agents there were at the last look, so that an array is allocated once.
    population: AtomicUsize,
}

struct State {
    engine: engine::Engine,
    last_write: Option<Arc<Answer>>,
}

fn poisoned<T>(_: T) -> CallError {
    CallError::new(CallError::INTERNAL, "an earlier call panicked, so this world cannot be used")
}

impl Engine {
    fn detached<T: Send>(
        py: Python<'_>,
        work: impl FnOnce() -> Result<T, CallError> + Send,
    ) -> PyResult<T> {
        py.detach(work).map_err(|error| refused(py, &error))
    }

    fn read<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&State) -> Result<T, CallError> + Send,
    ) -> PyResult<T> {
        Self::detached(py, || work(&*self.state.read().map_err(poisoned)?))
    }

    fn find_positions(&self, py: Python<'_>) -> PyResult<(Positions, usize)> {
        self.read(py, |State { engine, .. }| {
            let (mut positions, dimensions) = (Positions::default(), engine.dimensions());
            let expected = self.population.load(Ordering::Relaxed);
            positions.ids.reserve(expected);
            positions.coordinates.reserve(expected * dimensions);
            engine.positions(&mut positions);
            self.population.store(positions.ids.len(), Ordering::Relaxed);
            Ok((positions, dimensions))
        })
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[expect(clippy::needless_pass_by_value, reason = "pyo3 makes the arguments")]
    fn new(
        py: Python<'_>,
        world: PathBuf,
        files: Option<Vec<(PathBuf, PyBackedBytes)>>,
        flags: Vec<(String, String)>,
        threads: Option<NonZeroUsize>,
        terrain: Option<Terrain<'_>>,
    ) -> PyResult<Self> {
        let mut options = OpenOptions::new().threads(match threads {
            None => Threads::global(),
            Some(NonZeroUsize::MIN) => Threads::none(),
            Some(count) => Threads::pool(count)?,
        });
        if let Some(files) = files {
            options = options.files(files.iter().map(|(path, bytes)| (path, &**bytes)).collect());
        }
        for (name, value) in flags {
            options = options.flag(&name, value);
        }
        let opened = match terrain {
            None => py.detach(|| options.open(&world)),
            Some((size, cells, palette)) => {
                // A copy, since another thread may write to the array once the GIL is let go.
                let cells = cells.to_vec()?;
                let palette: Vec<_> = palette.iter().map(String::as_str).collect();
                let array = TerrainArray { size: &size, cells: &cells, palette: &palette };
                py.detach(|| options.open_with_terrain(&world, &array))
            }
        };
        let engine = opened.map_err(|error| not_opened(py, &error))?;
        let state = RwLock::new(State { engine, last_write: None });
        Ok(Self { state, population: AtomicUsize::new(0) })
    }

    fn kind(&self, py: Python<'_>) -> PyResult<&'static str> {
        self.read(py, |state| Ok(state.engine.kind()))
    }

    fn tick(&self, py: Python<'_>) -> PyResult<u64> {
        self.read(py, |state| Ok(state.engine.tick()))
    }

    fn hash(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |state| Ok(state.engine.hash().to_string()))
    }

    fn dimensions(&self, py: Python<'_>) -> PyResult<usize> {
        self.read(py, |state| Ok(state.engine.dimensions()))
    }

    fn has(&self, py: Python<'_>, method: &str) -> PyResult<bool> {
        self.read(py, |state| Ok(state.engine.is_write(method).is_ok()))
    }

    fn left_out<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::convert(py, &self.read(py, |state| Ok(state.engine.left_out().to_vec()))?)
    }

    fn call<'py>(&self, method: &str, params: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = params.py();
        let params = json::encode(params).map_err(|error| refused(py, &error))?;
        let answer = Self::detached(py, || {
            let state = self.state.read().map_err(poisoned)?;
            if !state.engine.is_write(method)? {
                return state.engine.read(method, &params).map(Arc::new);
            }
            drop(state);
            let mut state = self.state.write().map_err(poisoned)?;
            let answer = Arc::new(state.engine.call(method, &params)?);
            state.last_write = Some(Arc::clone(&answer));
            Ok(answer)
        })?;
        json::decode(py, answer.json())
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let last_write = self.read(py, |state| Ok(state.last_write.clone()))?;
        json::decode(py, last_write.as_deref().map_or("[]", Answer::events))
    }

    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (positions, dimensions) = self.find_positions(py)?;
        positions.coordinates.into_pyarray(py).reshape([positions.ids.len(), dimensions])
    }

    fn ids<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u64>> {
        Ok(self.find_positions(py)?.0.ids.into_pyarray(py))
    }

    #[expect(clippy::needless_pass_by_value, reason = "pyo3 makes the arguments")]
    fn routes<'py>(
        &self,
        ends: PyReadonlyArray1<'py, f64>,
        profile: Option<&str>,
    ) -> PyResult<Routes<'py>> {
        let (py, ends) = (ends.py(), ends.to_vec()?);
        let routes = self.read(py, |state| state.engine.routes(&ends, profile))?;
        let statuses: Vec<_> = routes.statuses.iter().map(|&status| status as u8).collect();
        Ok((
            statuses.into_pyarray(py),
            routes.costs.into_pyarray(py),
            routes.offsets.into_pyarray(py),
            routes.coordinates.into_pyarray(py),
        ))
    }

    fn draw<'py>(&self, picture: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
        let (py, picture) = (picture.py(), json::encode(picture));
        let png = self.read(py, |state| state.engine.draw(&parse_params(&picture?)?))?;
        Ok(PyBytes::new(py, &png))
    }

    /// Called in the child of a fork, which has none of its parent's threads.
    fn forget_threads(&self) {
        if let Ok(mut state) = self.state.try_write() {
            state.engine.set_threads(Threads::none());
        }
    }
}
