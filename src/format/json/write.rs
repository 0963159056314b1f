//! Serde's way out. Infinities are strings, a NaN refuses to be written, reals are rounded on
//! request, and a [`Streamed`] field is left to be computed as it is sent.

use serde::ser::{self, Impossible, Serialize};

use super::Streamed;
use crate::error::{Error, Result};
use crate::format::{Content, Part, Parts, Style};

/// The JSON text of `value`, with every digit.
pub fn to_vec(value: &impl Serialize) -> Result<Vec<u8>> {
    write(value, Style::Exact)?.into_bytes()
}

/// The JSON of `value`, with reals in `style`.
pub(crate) fn write(value: &(impl Serialize + ?Sized), style: Style) -> Result<Content> {
    let mut writer = Writer::new(style);
    value.serialize(&mut writer)?;
    if writer.earlier.is_empty() {
        return Ok(Content::Whole(writer.out));
    }
    Ok(Content::Parts(Box::new(writer.earlier.into_iter().flatten().chain([Part::text(writer.out)]))))
}

/// The JSON of each field of a struct.
pub(crate) fn fields_of(value: &impl Serialize) -> Result<Vec<(&'static str, Content)>> {
    let mut writer = Writer { fields: Some(Vec::new()), ..Writer::new(Style::Exact) };
    value.serialize(&mut writer)?;
    Ok(writer.fields.unwrap_or_default())
}

struct Writer {
    /// All up to the end of the last streamed field.
    earlier: Vec<Parts>,
    out: Vec<u8>,
    style: Style,
    /// Where a struct's fields go, if they are wanted apart.
    fields: Option<Vec<(&'static str, Content)>>,
}

impl ser::Error for Error {
    fn custom<T: std::fmt::Display>(_: T) -> Self {
        Self::internal()
    }
}

impl Writer {
    fn new(style: Style) -> Self {
        Self { earlier: Vec::new(), out: Vec::with_capacity(1024), style, fields: None }
    }

    fn text(&mut self, text: &str) -> Result<()> {
        self.out.extend_from_slice(text.as_bytes());
        Ok(())
    }

    fn plain(&mut self, value: impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.out, &value).map_err(ser::Error::custom)
    }

    fn open(&mut self, bracket: u8) -> Result<&mut Self> {
        self.out.push(bracket);
        Ok(self)
    }

    fn separate(&mut self) -> &mut Self {
        if !matches!(self.out.last(), Some(b'[' | b'{')) {
            self.out.push(b',');
        }
        self
    }
}

/// Methods for values that `serde_json` writes as we would, and for shapes that no answer has.
macro_rules! delegate {
    (plain $($method:ident($type:ty))*) => {
        $(fn $method(self, value: $type) -> Result<()> { self.plain(value) })*
    };
    (refuse $($method:ident($($type:ty),*) -> $compound:ty;)*) => {
        $(fn $method(self, $(_: $type),*) -> Result<$compound> { Err(Error::internal()) })*
    };
}

impl ser::Serializer for &mut Writer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    delegate! { plain
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8]) serialize_f32(f32)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    delegate! { refuse
        serialize_tuple_struct(&'static str, usize) -> Self::SerializeTupleStruct;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTupleVariant;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Self::SerializeStructVariant;
    }

    fn serialize_f64(self, x: f64) -> Result<()> {
        if x.is_nan() {
            return Err(Error::out_of_range("the answer"));
        }
        self.style.write(x, "\"", &mut self.out);
        Ok(())
    }

    fn serialize_none(self) -> Result<()> {
        self.text("null")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<()> {
        self.text("null")
    }

    /// Only a [`Streamed`] field is one.
    fn serialize_unit_struct(self, _: &'static str) -> Result<()> {
        let written = std::mem::replace(&mut self.out, Vec::with_capacity(32));
        self.earlier.extend([Content::Whole(written).into_parts(), Streamed::handed_over()?]);
        Ok(())
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> Result<()> {
        self.plain(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Result<()> {
        let outer = self.style;
        self.style = if name == "Exact" { Style::Exact } else { outer };
        value.serialize(&mut *self)?;
        self.style = outer;
        Ok(())
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Result<()> {
        Err(Error::internal())
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self> {
        self.open(b'[')
    }

    fn serialize_tuple(self, _: usize) -> Result<Self> {
        self.open(b'[')
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self> {
        self.open(b'{')
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self> {
        self.open(b'{')
    }
}

macro_rules! arrays {
    ($($kind:ident),*) => {$(
        impl ser::$kind for &mut Writer {
            type Ok = ();
            type Error = Error;

            fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
                item.serialize(self.separate())
            }

            fn end(self) -> Result<()> {
                self.text("]")
            }
        }
    )*};
}

arrays!(SerializeSeq, SerializeTuple);

impl ser::SerializeMap for &mut Writer {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        key.serialize(self.separate())?;
        self.text(":")
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<()> {
        self.text("}")
    }
}

impl ser::SerializeStruct for &mut Writer {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
        if let Some(fields) = &mut self.fields {
            fields.push((name, write(value, self.style)?));
            return Ok(());
        }
        // A field's name needs no escaping.
        self.separate().text("\"")?;
        self.text(name)?;
        self.text("\":")?;
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<()> {
        self.text("}")
    }
}
