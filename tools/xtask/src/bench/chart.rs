//! The benchmark's speed-ups as a bar chart.

use anyhow::Result;
use plotters::prelude::*;

use super::Row;

const LIBRARY: RGBColor = RGBColor(0x0b, 0x62, 0xd6);
const PROGRAM: RGBColor = RGBColor(0xd9, 0x73, 0x0d);

/// An SVG image, with the first row on top.
pub fn draw(rows: &[Row]) -> Result<String> {
    let rows: Vec<_> = rows.iter().rev().collect();
    let longest = rows.iter().map(|row| row.speed_up()).fold(1.0, f64::max);
    let mut image = String::new();
    let area = SVGBackend::with_string(&mut image, (760, 90 + 24 * rows.len() as u32));
    let area = area.into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(
            "Times as fast as Khronos: library calls (blue), programs (orange)",
            ("sans-serif", 20),
        )
        .margin(10)
        .x_label_area_size(25)
        .y_label_area_size(190)
        .build_cartesian_2d(0.0..longest.ceil(), (0..rows.len() - 1).into_segmented())?;
    let name = |place: &SegmentValue<usize>| match place {
        SegmentValue::CenterOf(index) => rows[*index].name.clone(),
        _ => String::new(),
    };
    chart
        .configure_mesh()
        .disable_y_mesh()
        .x_max_light_lines(0)
        .label_style(("sans-serif", 15))
        .y_labels(rows.len())
        .y_label_formatter(&name)
        .draw()?;
    for (index, row) in rows.iter().enumerate() {
        let colour = if row.floor.is_some() { PROGRAM } else { LIBRARY };
        let bar = Histogram::horizontal(&chart).style(colour.filled()).margin(4);
        chart.draw_series(bar.data([(index, row.speed_up())]))?;
    }
    area.present()?;
    drop((chart, area));
    Ok(image)
}
